// From a scene's `tree` section to a tree with leaves, its ramps and its extent.
import { foliageTints, placeFoliage } from '../leaf/foliage.ts';
import { leafInSeason } from '../leaf/season.ts';
import { swaySkeleton } from '../leaf/wind.ts';
import { type Box, boxAround, centreOf, radiusOf } from '../math/box.ts';
import { hypot } from '../math/elementary.ts';
import type { TreeRamps } from '../mesh/look.ts';
import type { Tree } from '../mesh/tree.ts';
import { growTree } from '../tree/grow.ts';
import type { Skeleton } from '../tree/skeleton.ts';
import { skeletonOfTracing } from '../tree/tracing.ts';
import type { Framing } from '../world/camera.ts';
import { type Assets, assetNamed } from './assets.ts';
import { Memo } from './memo.ts';
import type { RampList } from './subject.ts';
import type { TreeSection } from './tree-params.ts';

/** From order 1 up, cold to warm. Higher orders take the last. */
const ORDER_COLOURS = [
  '#5fb04a',
  '#2fa89a',
  '#3d7fd6',
  '#7a5fd0',
  '#c04fb0',
  '#dc4a4a',
  '#e8862c',
  '#e6c22e',
  '#e8e0d0',
];

export function skeletonOf(
  section: TreeSection,
  seed: number,
  assets?: Assets,
  memo = new Memo(),
  name = 'tree',
): Skeleton {
  if (section.file !== undefined) {
    const { file, up, unit, height } = section;
    const tracing = assetNamed(assets?.skeletons, file);
    return memo.keep(`${name} traced`, [up, unit, height], [tracing], () => skeletonOfTracing(tracing, section));
  }
  const { foliage: _foliage, leaf: _leaf, bark: _bark, drawing: _drawing, ...growth } = section;
  return memo.keep(`${name} ${growth.age === 1 ? 'adult' : 'young'}`, [growth, seed], [], () => growTree(growth, seed));
}

/** `name` tells this tree's stages from those of other trees in the same memo. */
export function treeOf(section: TreeSection, seed: number, assets?: Assets, memo = new Memo(), name = 'tree'): Tree {
  const { foliage: params, bark, drawing } = section;
  const leaf = leafInSeason(section.leaf, params);
  const calm = skeletonOf(section, seed, assets, memo, name);
  const leafy = memo.keep(`${name} foliage`, [params, seed], [calm], () => {
    const skeleton = swaySkeleton(calm, params.wind);
    return { skeleton, foliage: placeFoliage(skeleton, params, seed) };
  });
  return memo.keep(name, [leaf, bark, drawing], [leafy], () => ({ ...leafy, leaf, bark, drawing, seed }));
}

/** With `only`, tints that it does not hold get no ramp. Otherwise all do, so that one palette serves every season. */
export function rampsOfTree(
  { bark, drawing, foliage }: TreeSection,
  ramps: RampList,
  weight = 1,
  only?: Uint8Array,
): TreeRamps {
  const young = bark.youngOrder ? Array(bark.youngOrder).fill(ramps.add('bark-young', bark.youngColour, weight)) : [];
  const hasLeaves = foliage.density.some((density) => density > 0);
  return {
    wood:
      drawing.colouring === 'order'
        ? ORDER_COLOURS.map((colour, i) => ramps.add(`order-${i + 1}`, colour, weight))
        : [...young, ramps.add('bark', bark.colour, 1.5 * weight)],
    leaves: foliageTints(foliage).map((colour, tint) =>
      hasLeaves && (only?.includes(tint) ?? true) ? ramps.add(`leaf-${tint}`, colour, weight) : 0,
    ),
  };
}

/** Around a skeleton with room for its leaves, whether it has them just now or not. */
export function boxOfTree({ position, thickness }: Skeleton, { foliage }: TreeSection): Box {
  const leaves = foliage.density.some((density) => density > 0) ? foliage.size : 0;
  const box = boxAround(position, Math.max(leaves, thickness[0] / 2, 1e-3));
  box.min[1] = Math.max(box.min[1], Math.min(0, box.min[1] + Math.max(leaves, thickness[0] / 2)));
  return box;
}

/** Frames what is in a box and turns about its vertical axis; `points` say how far from that axis it really goes. */
export function framingOf(box: Box, points: ArrayLike<number>): Framing {
  const centre = centreOf(box);
  let radius = Math.max(box.max[0] - centre[0], box.max[2] - centre[2]);
  for (let at = 0; at < points.length; at += 3) {
    radius = Math.max(radius, hypot(points[at] - centre[0], points[at + 2] - centre[2]));
  }
  return { centre, radius, halfHeight: box.max[1] - centre[1], reach: radiusOf(box) };
}
