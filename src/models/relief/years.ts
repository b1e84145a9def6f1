// When the trees of a forest come. Stands spread from their hearts, and quick species come first.

/** The years that a stand takes to reach its edge. */
const SPREADING = 30;
/** A species waits for up to this share of the years by which it is slower than the quickest. */
const WAITING = 0.5;

/** When the last tree is grown. `spans` holds the years that each species takes to grow up. */
export const yearsToGrow = (spans: number[]): number =>
  SPREADING + (1 + WAITING) * Math.max(...spans) - WAITING * Math.min(...spans);

/** The year in which a tree comes. `lateness` is its place's, and `luck` its own; both run from 0 to 1. */
export const yearOfArrival = (lateness: number, luck: number, slowerBy: number): number =>
  SPREADING * lateness + WAITING * (0.5 + 0.5 * luck) * slowerBy;
