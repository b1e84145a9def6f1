import { reliefOf } from '../build/landscape.ts';
import { skeletonOf } from '../build/tree.ts';
import { InputError } from '../core/input-error.ts';
import type { Relief } from '../models/relief/relief.ts';
import { mainRiver } from '../models/relief/rivers.ts';
import { analyseTree, type TreeAnalysis } from '../models/tree/analyse.ts';
import { arrangeSkeleton } from '../models/tree/arrange.ts';
import type { Skeleton } from '../models/tree/skeleton.ts';
import type { Assets } from '../scene/assets.ts';
import type { Scene } from '../scene/schema.ts';
import { loneTree } from './lone-tree.ts';

export const analyseScene = (scene: Scene, assets?: Assets): TreeAnalysis => analyseTree(sceneSkeleton(scene, assets));

/** The scene's tree in calm air; or, in a landscape, the tree that the rivers of its largest basin make. */
export function sceneSkeleton(scene: Scene, assets?: Assets): Skeleton {
  return scene.subject === 'landscape'
    ? riverTree(reliefOf(scene, assets))
    : skeletonOf(loneTree(scene), scene.seed, assets);
}

function riverTree(relief: Relief): Skeleton {
  const { downstream, order, position, riverWidths, survey: { datum = 0 } = {} } = relief;
  const inflows = new Map<number, number[]>();
  for (let vertex = 0; vertex < order.length; vertex++) {
    if (order[vertex] > 0) inflows.set(downstream[vertex], [...(inflows.get(downstream[vertex]) ?? []), vertex]);
  }
  const vertices = mainRiver(relief).slice(0, 1);
  const parent = [-1];
  for (const [node, vertex] of vertices.entries()) {
    for (const inflow of inflows.get(vertex) ?? []) parent[vertices.push(inflow) - 1] = node;
  }
  if (vertices.length < 2) throw new InputError('This landscape has no river. Raise relief.rivers.');
  return arrangeSkeleton({
    parent,
    position: vertices.flatMap((vertex) => [
      position[3 * vertex],
      datum + position[3 * vertex + 1],
      position[3 * vertex + 2],
    ]),
    thickness: vertices.map((vertex, node) => riverWidths[order[node === 0 ? vertices[1] : vertex]]),
  });
}
