/**
 * A row that sums to 1 again after some of its shares were typed. `typed` gives them by column, oldest first. They stay
 * as they were typed, and the other columns from `first` on share what is left. Where that cannot be, the oldest give way.
 */
export function withShares(row: number[], typed: ReadonlyMap<number, number>, first = 0): number[] {
  const free = [...row.keys()].filter((column) => column >= first && !typed.has(column));
  const left = 1 - sumOf([...typed.values()]);
  const isPossible = free.length > 0 ? left > -1e-9 : Math.abs(left) < 1e-9;
  if (!isPossible && typed.size > 1) return withShares(row, new Map([...typed].slice(1)), first);
  const before = sumOf(free.map((column) => row[column]));
  // When the others are all zero, the last of them takes what is left.
  const weightOf = (column: number) => (before > 0 ? row[column] / before : Number(column === free.at(-1)));
  const shareOf = (column: number) => Number((Math.max(left, 0) * weightOf(column)).toFixed(4));
  return row.map((_, column) => typed.get(column) ?? (column < first ? 0 : shareOf(column)));
}

const sumOf = (shares: number[]): number => shares.reduce((sum, share) => sum + share, 0);
