// From a scene's `tree` section to a tree with leaves, its ramps and its extent.

import { type Box, boxAround, boxAroundAll, centreOf, radiusOf } from '../core/box.ts';
import { hypot } from '../core/elementary.ts';
import type { Part } from '../core/parts.ts';
import { vector } from '../core/vector.ts';
import type { TreeMaterials } from '../geometry/look.ts';
import type { Tree } from '../geometry/tree.ts';
import { foliageTints, placeFoliage } from '../models/leaf/foliage.ts';
import type { WindParams } from '../models/leaf/params.ts';
import { fruitTintOf, leafInSeason } from '../models/leaf/season.ts';
import { sprayLength } from '../models/leaf/spray.ts';
import { flexOf, poseInWind } from '../models/leaf/wind.ts';
import { growTree } from '../models/tree/grow.ts';
import { type Pose, posedNodes } from '../models/tree/rig.ts';
import type { Skeleton } from '../models/tree/skeleton.ts';
import { skeletonOfTracing } from '../models/tree/tracing.ts';
import { type Assets, assetNamed } from '../scene/assets.ts';
import type { TreeSection } from '../scene/tree-params.ts';
import type { Framing } from '../world/camera.ts';
import { BuildCache } from './cache.ts';
import type { MaterialList } from './material-list.ts';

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

const MOSS = '#8c9a3c';

/** A swaying tree is measured at so many phases, and given this share of its sway for what it does between them. */
const PHASES_TRIED = 8;
const BETWEEN_PHASES = 0.1;

export function skeletonOf(section: TreeSection, seed: number, assets?: Assets, cache = new BuildCache()): Skeleton {
  // What clothes a tree is left out of the key, so that changing it grows nothing again.
  const { foliage, leaf, bark, drawing, years, ...shape } = section;
  if (shape.file === undefined) return cache.run(growTree, shape, seed);
  return cache.run(skeletonOfTracing, assetNamed(assets?.skeletons, shape.file), shape);
}

export function treeOf(section: TreeSection, seed: number, assets?: Assets, cache = new BuildCache()): Tree {
  const { bark, drawing } = section;
  const { wind, ...params } = section.foliage;
  const skeleton = skeletonOf(section, seed, assets, cache);
  const foliage = cache.part(placeFoliage, skeleton, params, seed);
  const depth = params.arrangement === 'ranked' ? 0.45 : 1;
  const spray = { leaf: leafInSeason(section.leaf, params), leaves: params.spray, depth, seed };
  return { skeleton, foliage, spray, bark, drawing };
}

/** Calm air gives no pose. */
export const poseOf = (skeleton: Skeleton, wind: WindParams, cache = new BuildCache()): Part<Pose> | undefined =>
  wind.strength > 0 ? cache.part(poseInWind, cache.run(flexOf, skeleton), wind) : undefined;

/** With `only`, tints that it does not hold get no ramp. Otherwise all do, so that one palette serves every season. */
export function materialsOfTree(
  { bark, drawing, foliage }: TreeSection,
  list: MaterialList,
  weight = 1,
  only?: Uint8Array,
): TreeMaterials {
  const young = bark.youngOrder ? Array(bark.youngOrder).fill(list.ramp('bark-young', bark.youngColour, weight)) : [];
  const wood =
    drawing.colouring === 'order'
      ? ORDER_COLOURS.map((colour, i) => list.ramp(`order-${i + 1}`, colour, weight))
      : [...young, list.ramp('bark', bark.colour, 1.5 * weight)];
  const hasLeaves = foliage.density.some((density) => density > 0);
  const nameOf = (tint: number) => (tint === fruitTintOf(foliage) ? 'fruit' : `leaf-${tint}`);
  return {
    wood: wood.map((ramp) => list.solid(ramp)),
    twigs: wood.map((ramp) => list.thin(ramp)),
    moss: bark.moss > 0 ? list.solid(list.ramp('moss', MOSS, 0.5 * weight)) : undefined,
    leaves: foliageTints(foliage).map((colour, tint) =>
      hasLeaves && (only?.includes(tint) ?? true) ? list.thin(list.ramp(nameOf(tint), colour, weight)) : 0,
    ),
  };
}

/** Room for a tree's leaves, whether it has them just now or not. */
export const leafRoom = ({ foliage }: TreeSection): number =>
  foliage.density.some((density) => density > 0) ? sprayLength(foliage) : 0;

export function boxOfTree({ position, thickness }: Skeleton, leaves: number): Box {
  const box = boxAround(position, Math.max(leaves, thickness[0] / 2, 1e-3));
  box.min[1] = Math.max(box.min[1], Math.min(0, box.min[1] + Math.max(leaves, thickness[0] / 2)));
  return box;
}

/** The box that holds a tree at every phase of a wind, so that the texels of its shadow hold still while it sways. */
export function boxInWind(skeleton: Skeleton, leaves: number, strength: number, direction: number): Box {
  if (strength === 0) return boxOfTree(skeleton, leaves);
  const flex = flexOf(skeleton);
  const boxes = Array.from({ length: PHASES_TRIED }, (_, step) => {
    const pose = poseInWind(flex, { strength, direction, phase: step / PHASES_TRIED });
    return boxOfTree(
      { ...skeleton, position: posedNodes(skeleton.position, pose) },
      leaves + BETWEEN_PHASES * pose.sway,
    );
  });
  return boxAroundAll(
    boxes,
    boxes.map(() => vector()),
  );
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
