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
  let [total, l, a, b, ll, aa, bb] = [0, 0, 0, 0, 0, 0, 0];
  for (const member of members) {
    total += member.weight;
    l += member.weight * member.l;
    a += member.weight * member.a;
    b += member.weight * member.b;
    ll += member.weight * member.l * member.l;
    aa += member.weight * member.a * member.a;
    bb += member.weight * member.b * member.b;
  }
  const alongL = ll - (l * l) / total;
  const alongA = TINT_WEIGHT * (aa - (a * a) / total);
  const alongB = TINT_WEIGHT * (bb - (b * b) / total);
  const spread = Math.max(alongL, alongA, alongB);
  const axis = spread === alongL ? 'l' : spread === alongA ? 'a' : 'b';
  return { members, mean: { l: l / total, a: a / total, b: b / total }, axis, spread };
}
