// The shade that a crown casts on itself, for trees whose shadow map is too coarse to show it: in a landscape a whole
// crown is a few texels. It is held in the leaves' normals ("bent normals"), so it follows the sun wherever that is.
import { hypot, mix, smoothstep } from '../../core/elementary.ts';
import { type Foliage, store } from './foliage.ts';

/** What is added to a leaf's unit normal along each axis, for each standard deviation from the crown's centre. */
const BEND = [0.5, 0.2, 0.5];
/** The share of the sun that reaches the least exposed leaves. */
const LEAST_SUN = 0.15;

/** The same leaves, their normals turned out of the crown, and shortened as less of the sun gets to them. */
export function withCrownShade(foliage: Foliage): Foliage {
  const { count, origin, exposure } = foliage;
  const spreads = BEND.map((_, axis) => spreadOf(count, (leaf) => origin[3 * leaf + axis]));
  const bent = (leaf: number, axis: number) =>
    foliage.normal[3 * leaf + axis] +
    (BEND[axis] * (origin[3 * leaf + axis] - spreads[axis].mean)) / spreads[axis].deviation;
  // Exposure is judged against the tree's own, or a dense conifer would have no sunny side.
  const { mean, deviation } = spreadOf(count, (leaf) => exposure[leaf]);
  const normal = new Float32Array(3 * count);
  for (let leaf = 0; leaf < count; leaf++) {
    const x = bent(leaf, 0);
    const y = bent(leaf, 1);
    const z = bent(leaf, 2);
    const sun = mix(LEAST_SUN, 1, smoothstep(mean - 1.5 * deviation, mean + 0.75 * deviation, exposure[leaf]));
    store(normal, leaf, x, y, z, sun / (hypot(x, y, z) + 1e-30));
  }
  return { ...foliage, normal };
}

function spreadOf(count: number, valueAt: (leaf: number) => number) {
  let sum = 0;
  let squares = 0;
  for (let leaf = 0; leaf < count; leaf++) {
    const value = valueAt(leaf);
    sum += value;
    squares += value * value;
  }
  const mean = sum / count;
  return { mean, deviation: Math.sqrt(Math.max(squares / count - mean * mean, 1e-6)) };
}
