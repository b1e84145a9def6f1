import { expect, test } from 'vitest';
import { buildWorld } from '../../src/build/build.ts';
import { random } from '../../src/core/random.ts';
import { SoftwareRenderer } from '../../src/render/software/renderer.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { viewOf } from '../../src/scene/view.ts';

test.each(['sky', 'none'])(
  'leaving out the trees that the land hides changes no pixel, with backdrop %s',
  (backdrop) => {
    const scene = resolveScene({
      subject: 'landscape',
      backdrop,
      relief: { facets: 20_000, size: 2000, height: 400, ...(backdrop === 'none' && { edge: 'cut' }) },
      forest: {
        count: 4000,
        maxAltitude: 1,
        variants: 1,
        species: [{ preset: 'a' }],
        imageSize: 16,
        directAbove: 8192,
      },
      species: { a: { topology: { order: 4 }, foliage: { size: 1 } } },
      shadows: { cast: false },
      display: { width: 200, height: 150 },
    });
    const world = buildWorld(scene);
    const unculled = { ...world, scenery: { ...world.scenery, occluder: undefined } };
    const renderer = new SoftwareRenderer();
    const cards = [0, 0];
    for (let trial = 0; trial < 6; trial++) {
      const view = viewOf(scene, {
        azimuth: 360 * random(trial, 0),
        elevation: 40 * random(trial, 1) ** 3 - 3,
        zoom: 1 + 8 * random(trial, 2) ** 2,
        fieldOfView: 25 + 50 * random(trial, 3),
        target: [600 * random(trial, 4) - 300, 100, 600 * random(trial, 5) - 300],
      });
      const [culled, whole] = [world, unculled].map((one, i) => {
        const { indices } = renderer.draw(one, view);
        cards[i] += renderer.counts.cards;
        return indices;
      });
      expect(culled.filter((index, at) => index !== whole[at]).length, `trial ${trial}`).toBe(0);
    }
    expect(cards[0]).toBeLessThan(0.9 * cards[1]);
  },
);
