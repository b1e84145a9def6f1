// Randomness is keyed, not drawn in sequence: a value depends on whose it is and what it is for, so that changing
// one thing never reshuffles another.

/** Mixes a key and a salt into a new 32-bit key. Chain it to derive identities: `hash(branch, leafNumber)`. */
export function hash(key: number, salt: number): number {
  let h = Math.imul(key ^ (key >>> 15), 0x2c1b3c6d) + Math.imul(salt + 1, 0x9e3779b1);
  h = Math.imul(h ^ (h >>> 16), 0x21f0aaad);
  h = Math.imul(h ^ (h >>> 15), 0x735a2d97);
  return h ^ (h >>> 15);
}

/** Uniform in [0, 1). */
export const random = (key: number, salt: number): number => (hash(key, salt) >>> 0) / 4294967296;

/** Uniform in [−1, 1). */
export const jitter = (key: number, salt: number): number => hash(key, salt) / 2147483648;

/** Rounds up or down at random, so that the mean of the results is `x`. */
export const roundAtRandom = (x: number, key: number, salt: number): number => Math.floor(x + random(key, salt));

/** Successive values of one key, for libraries that want a generator. */
export function sequence(key: number): () => number {
  let drawn = 0;
  return () => random(key, drawn++);
}
