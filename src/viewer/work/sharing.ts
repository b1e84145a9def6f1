/**
 * `next`, made of the parts of `previous` wherever they are equal. A hundred steps then take little more room than one,
 * and a part that is the same object has not changed.
 */
export function sharing<T>(previous: unknown, next: T): T {
  if (previous === next || !isCompound(previous) || !isCompound(next)) return next;
  if (Array.isArray(previous) !== Array.isArray(next)) return next;
  const entries = definedIn(next).map(([key, part]) => [key, sharing(previous[key], part)] as const);
  const isSame =
    entries.length === definedIn(previous).length && entries.every(([key, part]) => part === previous[key]);
  if (isSame) return previous as T;
  return (Array.isArray(next) ? entries.map(([, part]) => part) : Object.fromEntries(entries)) as T;
}

/** Whether two plain values are equal throughout. */
export const isEqual = (first: unknown, second: unknown): boolean => sharing(first, second) === first;

const isCompound = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

const definedIn = (value: object) => Object.entries(value).filter(([, part]) => part !== undefined);
