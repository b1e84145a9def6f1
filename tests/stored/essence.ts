// What a stored scene must keep from one release to the next. How it is drawn is free to improve.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from 'vitest';
import { WorldBuilder } from '../../src/build/build.ts';
import { BuildCache } from '../../src/build/cache.ts';
import { buildLand } from '../../src/build/landscape.ts';
import { treesOf } from '../../src/build/lineup.ts';
import { MaterialList } from '../../src/build/material-list.ts';
import { skeletonOf } from '../../src/build/tree.ts';
import { open } from '../../src/index.ts';
import { viewOf } from '../../src/scene/view.ts';
import { readLink } from '../../src/viewer/work/link.ts';
import { cameraProjection } from '../../src/world/camera.ts';

/** Opens a scene file, a PNG or a link as the front doors do. */
export async function openStored(folder: string, name: string) {
  const read = (file: string) => readFile(join(folder, file));
  if (!name.endsWith('.link')) return open(name, read, { onWarning: expect.unreachable });
  const { scene } = await readLink(new URL(`${await read(name)}`.trim(), 'http://localhost/'));
  return open(scene, read);
}

export function essenceOf({ scene, assets }) {
  const context = { scene, assets, cache: new BuildCache(), materials: new MaterialList() };
  const { eye, forward, focal } = cameraProjection(new WorldBuilder().build(scene, { assets }).framing, viewOf(scene));
  const camera = { eye: rounded(eye), forward: rounded(forward), focal: rounded(focal) };
  if (scene.subject === 'landscape') {
    const { relief, planting } = buildLand(context);
    return {
      camera,
      land: { summit: rounded([relief.summit])[0], vertices: digest(relief.position), rivers: digest(relief.order) },
      trees: {
        count: planting.instances.prototypeOf.length,
        places: digest(planting.instances.placements),
        kinds: digest(planting.instances.prototypeOf),
      },
    };
  }
  const skeletons = (scene.subject === 'tree' ? treesOf(scene) : []).map((section) => {
    const { parent, position, thickness } = skeletonOf(section, scene.seed, assets);
    return { nodes: parent.length, positions: digest(position), thicknesses: digest(thickness) };
  });
  return { camera, skeletons };
}

const rounded = (values) => Array.from(values, (value: number) => Math.round(value * 1000) / 1000 + 0);

const digest = (values) => createHash('sha256').update(rounded(values).join()).digest('hex').slice(0, 16);
