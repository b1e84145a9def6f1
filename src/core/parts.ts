/**
 * Something that is costly to make, send or upload. Its id is the same in every copy of it, on any thread, and is
 * never given to anything else. Whatever keeps a part keeps it under its id.
 */
export type Part<T = object> = T & { readonly id: string };

export const isPart = (value: unknown): value is Part =>
  typeof value === 'object' && value !== null && typeof (value as Part).id === 'string';

/** Every part in a value, at any depth, by id. */
export function partsIn(value: unknown, found = new Map<string, Part>()): Map<string, Part> {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return found;
  if (isPart(value)) found.set(value.id, value);
  for (const member of Object.values(value)) partsIn(member, found);
  return found;
}

/** The memory that the typed arrays in a value take, less those of the parts that it only refers to. */
export function bytesIn(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.buffer.byteLength;
  if (typeof value !== 'object' || value === null) return 0;
  return Object.values(value).reduce((sum: number, member) => sum + (isPart(member) ? 0 : bytesIn(member)), 0);
}
