type Numbers = Float32Array | Float64Array | Int32Array | Uint32Array | Uint16Array | Uint8Array;

/** The array itself if it holds `length` numbers, or else a copy with room to spare. */
export function withRoom<T extends Numbers>(array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}

/** The first `length` numbers of an array, copied only if that frees much memory. */
export function trimmed<T extends Numbers>(array: T, length: number): T {
  return (length > 0.7 * array.length ? array.subarray(0, length) : array.slice(0, length)) as T;
}

export function joined<T extends Numbers>(first: T, second: T): T {
  const whole = new (first.constructor as new (length: number) => T)(first.length + second.length);
  whole.set(first);
  whole.set(second, first.length);
  return whole;
}
