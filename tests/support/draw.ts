import { buildWorld } from '../../src/build/build.ts';
import { FOG_STEPS, LEVELS } from '../../src/models/palette/shading.ts';
import { SoftwareRenderer } from '../../src/render/software/renderer.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { viewOf } from '../../src/scene/view.ts';

/** Draws a scene in software. `rampAt` and `levelAt` tell what a pixel shows. */
export function draw(input, options = {}, share = 1) {
  const scene = resolveScene(input);
  const world = buildWorld(scene, options);
  const view = viewOf(scene);
  const renderer = new SoftwareRenderer();
  const tones = new Uint16Array(view.width * view.height);
  const frame = renderer.draw(world, view, { tones, share });
  const rampAt = (x, y) => Math.floor(tones[y * view.width + x] / (FOG_STEPS * LEVELS));
  const levelAt = (x, y) => tones[y * view.width + x] % LEVELS;
  return { scene, world, view, renderer, frame, tones, rampAt, levelAt };
}

/** The geometry of a world's first prototype, which for a lone tree is its only one. */
export const geometryOf = ({ scenery }) => scenery.prototypes[0].levels[0].geometry;

/** Every geometry in a scenery. */
export const geometriesIn = ({ land, water, prototypes } = { prototypes: [] }) =>
  [land?.terrain, water, ...prototypes.flatMap(({ levels }) => levels.map(({ geometry }) => geometry))].filter(Boolean);
