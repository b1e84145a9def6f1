import type { Mesh } from '../mesh/mesh.ts';
import { type Draw, drawOf } from './draws.ts';
import type { Viewer } from './forest.ts';
import type { ForestPlan } from './forest-plan.ts';
import type { Projection } from './projection.ts';
import type { Solids } from './world.ts';

/** All that a Z-buffer draws for one picture, in this order: where depths are equal, the first drawn stays. */
export interface Pass {
  projection: Projection;
  land?: Mesh;
  draws: Draw[];
  /** CARD_WORDS per card. */
  cards: Int32Array;
}

/** `plan` is working memory, which the pass refers to until it is next used. */
export function passOf(world: Solids, projection: Projection, viewer: Viewer, plan: ForestPlan): Pass {
  const mesh = viewer === 'eye' ? world.mesh : world.casters;
  plan.choose(world.forest, world.treeImages, projection, viewer);
  return {
    projection,
    land: world.land?.mesh,
    draws: mesh ? [drawOf(mesh, projection), ...plan.draws] : plan.draws,
    cards: plan.chosenCards(),
  };
}
