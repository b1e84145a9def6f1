import { closest, distance } from 'fastest-levenshtein';

/** " Did you mean …?" if one of the known words is close to a mistaken one, or else nothing. */
export function suggestion(mistaken: string, known: readonly string[]): string {
  const word = mistaken.slice(0, 64).toLowerCase();
  const best = known.length > 0 ? closest(word, known) : '';
  return best && distance(word, best.toLowerCase()) <= Math.max(2, best.length / 3) ? ` Did you mean "${best}"?` : '';
}

/** The suggestion, or else all the known words. */
export const suggestionOrList = (mistaken: string, known: readonly string[]): string =>
  suggestion(mistaken, known) || ` Expected one of: ${known.join(', ')}.`;
