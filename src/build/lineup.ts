// Several trees or leaves, side by side.

import { type Box, boxAroundAll } from '../core/box.ts';
import { requireAtMost } from '../core/input-error.ts';
import type { Part } from '../core/parts.ts';
import type { Vec3 } from '../core/vector.ts';
import { requireFewVertices } from '../geometry/builder.ts';
import { countVertices, type Geometry } from '../geometry/geometry.ts';
import type { Tree } from '../geometry/tree.ts';
import { MAX_LEAVES } from '../models/leaf/shoots.ts';
import { MAX_NODES } from '../models/tree/topology.ts';
import { mergeTree } from '../scene/merge.ts';
import type { Scene } from '../scene/schema.ts';
import type { TreeSection } from '../scene/tree-params.ts';
import type { Scenery } from '../world/scenery.ts';
import { prototypeOf, standingAt } from '../world/scenery.ts';
import type { BuildCache } from './cache.ts';
import type { BuildContext } from './subject.ts';
import { treeOf } from './tree.ts';

/** The gap between neighbours in a lineup, as a share of their widths. */
const GAP = 0.04;

/** The trees of a scene's lineup, or its one tree. */
export const treesOf = ({ tree, lineup }: Scene): TreeSection[] =>
  lineup?.map((changes) => mergeTree(tree, changes)) ?? [tree];

/** The trees of a lineup share the limits of one tree, and none is grown once they are passed. */
export function growLineup({ scene, assets, cache }: BuildContext, sections: TreeSection[]): Tree[] {
  let [nodes, leaves] = [0, 0];
  return sections.map((section, i) => {
    const tree = treeOf(section, scene.seed, assets, cache);
    nodes += tree.skeleton.parent.length;
    leaves += tree.foliage.count;
    if (i > 0) {
      requireAtMost(MAX_NODES, nodes, 'nodes in the lineup', 'Use fewer or smaller trees.');
      requireAtMost(MAX_LEAVES, leaves, 'leaves in the lineup', 'Use fewer or smaller trees.');
    }
    return tree;
  });
}

/** Sets boxes side by side along x. The first stays where it is. */
export function inRow(boxes: Box[]): { offsets: Vec3[]; box: Box } {
  let next = boxes[0].min[0];
  const offsets = boxes.map(({ min, max }): Vec3 => {
    const offset = next - min[0];
    next += (max[0] - min[0]) * (1 + GAP);
    return [offset, 0, 0];
  });
  return { offsets, box: boxAroundAll(boxes, offsets) };
}

/** Each geometry in its place in the row. They share the limit of one mesh, as their trees do those of one tree. */
export function sceneryInRow(cache: BuildCache, feet: Vec3[], geometryAt: (place: number) => Part<Geometry>): Scenery {
  let vertices = 0;
  const prototypes = feet.map((_, place) => {
    const geometry = geometryAt(place);
    vertices += countVertices(geometry);
    requireFewVertices(vertices);
    return prototypeOf(geometry);
  });
  return { prototypes, instances: cache.part(standingAt, feet) };
}
