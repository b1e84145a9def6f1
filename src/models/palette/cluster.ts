import { type Lab, TINT_WEIGHT } from './colour.ts';

export interface Weighted extends Lab {
  weight: number;
}

export interface Cluster<T> {
  members: T[];
  mean: Lab;
  /** The axis along which the members differ most, and their weighted squared spread along it. */
  axis: keyof Lab;
  spread: number;
}

/** Halves the loosest cluster at its mean, until there are `count` or none spreads more than `tolerance`. */
export function cluster<T extends Weighted>(colours: T[], count: number, tolerance = 1e-9): Cluster<T>[] {
  const clusters = [measured(colours)];
  while (clusters.length < count) {
    let loosest = 0;
    for (let i = 1; i < clusters.length; i++) if (clusters[i].spread > clusters[loosest].spread) loosest = i;
    const { members, mean, axis, spread } = clusters[loosest];
    if (spread < tolerance) break;
    const below: T[] = [];
    const above: T[] = [];
    for (const member of members) (member[axis] < mean[axis] ? below : above).push(member);
    clusters[loosest] = measured(below);
    clusters.push(measured(above));
  }
  return clusters;
}

function measured<T extends Weighted>(members: T[]): Cluster<T> {
  const [total, l, a, b, ll, aa, bb] = moments(members);
  const alongL = ll - (l * l) / total;
  const alongA = TINT_WEIGHT * (aa - (a * a) / total);
  const alongB = TINT_WEIGHT * (bb - (b * b) / total);
  const spread = Math.max(alongL, alongA, alongB);
  const axis = spread === alongL ? 'l' : spread === alongA ? 'a' : 'b';
  return { members, mean: { l: l / total, a: a / total, b: b / total }, axis, spread };
}

/**
 * The sum of the weights, then the weighted sums of each coordinate, then those of their squares. Nothing follows the
 * loop, since Node 20 would drop its compiled code there at every call.
 */
function moments(members: Weighted[]): Float64Array {
  const sums = new Float64Array(7);
  for (const { weight, l, a, b } of members) {
    sums[0] += weight;
    sums[1] += weight * l;
    sums[2] += weight * a;
    sums[3] += weight * b;
    sums[4] += weight * l * l;
    sums[5] += weight * a * a;
    sums[6] += weight * b * b;
  }
  return sums;
}
