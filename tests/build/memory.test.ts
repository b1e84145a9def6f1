// This file has a process of its own, so that the peak measured here is these scenes'.
import { expect, test } from 'vitest';
import { buildWorld } from '../../src/build/build.ts';
import { MESH_BYTES } from '../../src/build/woodland.ts';
import { bytesIn } from '../../src/core/parts.ts';
import { SoftwareRenderer } from '../../src/render/software/renderer.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { viewOf } from '../../src/scene/view.ts';

test.each([
  { extends: 'autumn-hills', relief: { size: 600 }, display: { width: 3840, height: 2160 } },
  { extends: 'valley', forest: { count: 200_000, directAbove: 8 } },
])('$extends with thousands of near trees takes under 1.5 GB', (input) => {
  const scene = resolveScene(input);
  new SoftwareRenderer().draw(buildWorld(scene), viewOf(scene));
  expect(1024 * process.resourceUsage().maxRSS).toBeLessThan(1.5e9);
});

test('each of many kinds of tree keeps only the meshes that fit in its share', () => {
  const pictures = Array.from({ length: 63 }, (_, i) => `${i}.png`);
  const red = { width: 2, height: 1, rgba: Uint8Array.of(0, 0, 0, 0, 200, 30, 30, 255) };
  const levelsAmong = (files) => {
    const trees = [{ at: [0, 0], preset: 'fir' }, ...files.map((file) => ({ at: [0, 0], file }))];
    const camera = { projection: 'orthographic', target: [0, 0, 0], elevation: 90, zoom: 400 };
    const forest = { trees, images: 'single', imageSize: 16 };
    const scene = resolveScene({ subject: 'landscape', relief: { facets: 2000, surround: 'plain' }, forest, camera });
    return buildWorld(scene, { assets: { images: new Map(files.map((file) => [file, red])) } }).scenery.prototypes[0]
      .levels;
  };
  const [alone, among] = [levelsAmong([]), levelsAmong(pictures)];
  const bytesOf = (levels) => levels.reduce((sum, { geometry }) => sum + bytesIn(geometry), 0);
  expect(bytesOf(alone)).toBeGreaterThan(MESH_BYTES / 64);
  expect(bytesOf(among)).toBeLessThan(MESH_BYTES / 64);
  expect(among.length).toBeGreaterThan(0);
});
