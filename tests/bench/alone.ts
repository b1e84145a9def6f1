// A process that builds and draws the scene given as its argument, and prints what that cost.

import { buildWorld } from '../../src/build/build.ts';
import { treeOf } from '../../src/build/tree.ts';
import { countFacets } from '../../src/geometry/tiles.ts';
import { analyseTree } from '../../src/models/tree/analyse.ts';
import { SoftwareRenderer } from '../../src/render/software/renderer.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { viewOf } from '../../src/scene/view.ts';

export interface Cost {
  /** Of a second picture from nothing, once the first has warmed the compiler. */
  milliseconds: number;
  /** The peak of the whole process over the first picture, and the part of it that the picture added. */
  megabytes: number;
  addedMegabytes: number;
  counts: Record<'branchements' | 'leaves' | 'facets' | 'trees' | 'pixels', number>;
}

const scene = resolveScene(JSON.parse(process.argv[2]));
const peak = () => (process.resourceUsage().maxRSS * 1024) / 1e6;
const idle = peak();

function picture() {
  const world = buildWorld(scene);
  const { indices } = new SoftwareRenderer().draw(world, viewOf(scene));
  return {
    facets: world.scenery.land ? countFacets(world.scenery.land.terrain) : 0,
    trees: world.scenery.instances?.prototypeOf.length ?? 0,
    pixels: indices.length,
  };
}

const counts = picture();
const megabytes = peak();
const start = performance.now();
picture();
const milliseconds = performance.now() - start;

const { skeleton, foliage } = treeOf(scene.tree, scene.seed);
const cost: Cost = {
  milliseconds,
  megabytes,
  addedMegabytes: megabytes - idle,
  counts: { ...counts, branchements: analyseTree(skeleton).branchements, leaves: foliage.count },
};
console.log(JSON.stringify(cost));
