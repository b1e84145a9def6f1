export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** `base` overridden by `changes`, deeply. A list replaces a list whole, and null removes a key. Neither is altered. */
export function merge<T extends object>(base: T, changes: object): T {
  const merged = new Map<string, unknown>(Object.entries(base));
  for (const [key, value] of Object.entries(changes)) {
    const old = merged.get(key);
    if (value === null) merged.delete(key);
    else if (isRecord(value)) merged.set(key, merge(isRecord(old) ? old : {}, value));
    else if (value !== undefined) merged.set(key, value);
  }
  return Object.fromEntries(merged) as T;
}

/** `merge` for a tree. The height of the base is not that of a skeleton which the changes bring in. */
export function mergeTree<T extends object>(base: T, changes: Record<string, unknown>): T {
  return merge(changes.file ? merge(base, { height: null }) : base, changes);
}
