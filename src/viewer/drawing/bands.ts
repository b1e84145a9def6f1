import type { Band } from '../../world/band.ts';

/** The least share of the rows that a band has, beside an equal share. */
const THINNEST = 0.2;

/** Shares out a picture's rows, so that each band takes about as long as the others. */
export class Bands {
  private shares = [1];

  of(height: number, count: number): Band[] {
    if (count === 1) return [[0, height]];
    if (count !== this.shares.length) this.shares = Array(count).fill(1 / count);
    let sum = 0;
    return this.shares.map((share) => {
      const top = Math.round(height * sum);
      sum += share;
      return [top, Math.round(height * sum)];
    });
  }

  /** Each frame moves the borders only a little, since a row of leaves costs many times a row of sky. */
  balance(milliseconds: number[]): void {
    const { length } = this.shares;
    if (milliseconds.length !== length) return;
    const wanted = this.shares.map((share, at) => share / Math.sqrt(Math.sqrt(milliseconds[at] + 1)));
    this.shares = normalised(normalised(wanted).map((share) => Math.max(share, THINNEST / length)));
  }
}

function normalised(shares: number[]): number[] {
  const total = shares.reduce((sum, share) => sum + share);
  return shares.map((share) => share / total);
}
