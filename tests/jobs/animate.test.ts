import { decompressFrames, parseGIF } from 'gifuct-js';
import { expect, it } from 'vitest';
import { animate, encodeGif, render } from '../../src/index.ts';

const SMALL = { display: { width: 64, height: 48 }, shadows: { size: 64 } };
const TREE = { ...SMALL, tree: { topology: { order: 5 } } };
const keyframe = (time, x, z) => ({ time, eye: [x, 5, z], target: [0, 6, 0] });
const ROUND = [keyframe(0, 0, 25), keyframe(1, 25, 0), keyframe(2, -20, -10), keyframe(3, 0, 25)];
const SCENES = {
  turntable: TREE,
  growth: TREE,
  seasons: TREE,
  wind: TREE,
  path: { ...TREE, path: ROUND },
  flyover: { ...SMALL, subject: 'landscape', relief: { facets: 2000 } },
};

it.each(Object.entries(SCENES))('%s moves, in one palette, whatever the order of drawing', (motion, scene) => {
  const film = animate(scene, { motion, frames: 4 });
  const frames = [0, 1, 2, 3].map((index) => film.draw(index));
  expect(new Set(frames.map(({ indices }) => indices.join())).size).toBe(4);
  expect(new Set(frames.map(({ palette }) => palette.join())).size).toBe(1);
  expect(render(film.sceneAt(2))).toEqual(frames[2]);
});

const pixelsBetween = (a, b) => a.indices.filter((index, pixel) => index !== b.indices[pixel]).length;

it.each([
  ...['turntable', 'growth', 'seasons', 'wind', 'path'].map((motion) => [motion, SCENES[motion]]),
  ['seasons', { ...TREE, tree: { ...TREE.tree, foliage: { season: 0 } } }],
])('%s loops: the step from the last frame to the first is a step like any other (%#)', (motion, scene) => {
  const short = animate(scene, { motion, frames: 5 });
  expect(short.draw(5).indices).toEqual(short.draw(0).indices);
  expect(pixelsBetween(short.draw(4), short.draw(0))).toBeGreaterThan(0);

  // In a slow film, a jump stands out from the steps beside it.
  const slow = animate({ ...scene, display: { width: 128, height: 96 } }, { motion, frames: 1000 });
  const [beforeLast, last, first, second, middle] = [998, 999, 0, 1, 500].map((index) => slow.draw(index));
  const beside = Math.max(pixelsBetween(beforeLast, last), pixelsBetween(first, second));
  expect(pixelsBetween(last, first)).toBeLessThanOrEqual(2 * beside + 5);
  expect(pixelsBetween(first, middle)).toBeGreaterThan(2 * beside + 5);
});

it('ends an open path on its last keyframe, and takes its length from its times', () => {
  const film = animate({ ...TREE, path: ROUND.slice(0, 2) }, { motion: 'path', fps: 10 });
  expect(film.length).toBe(10);
  expect(film.sceneAt(9).camera.azimuth).toBeCloseTo(90, 6);
});

it('grows to the adult, and winds back to the seed without a jump', () => {
  const film = animate(TREE, { motion: 'growth' });
  expect(film.draw(80)).toEqual(render({ ...TREE, visibility: 'depth' }));
  const age = (index: number) => film.sceneAt(index % film.length).tree.age;
  for (let index = 0; index < film.length; index++) expect(Math.abs(age(index + 1) - age(index))).toBeLessThan(0.11);
});

it.each(['sky', 'none'])('takes a forest through the year in one palette, with the backdrop %s', (backdrop) => {
  const forest = { count: 400, species: [{ preset: 'maple', scale: 3 }], variants: 1, imageSize: 16 };
  const species = { maple: { foliage: { season: 0.4 } } };
  const land = { ...SCENES.flyover, relief: { facets: 2000, size: 800, height: 80 }, sky: { haze: 0 } };
  const scene = { ...land, camera: { elevation: 40 }, backdrop, forest, species };
  const film = animate(scene, { motion: 'seasons', frames: 10 });
  const [summer, autumn, nextSummer] = [0, 3, 10].map((index) => film.draw(index));
  const reddish = ({ indices, palette }) => indices.filter((i) => palette[3 * i] > 1.5 * palette[3 * i + 1]).length;
  expect(reddish(autumn)).toBeGreaterThan(reddish(summer) + 10);
  expect(autumn.palette).toEqual(summer.palette);
  expect(nextSummer).toEqual(summer);
});

it('puts the very frames in a GIF', () => {
  const film = animate({ ...TREE, backdrop: 'none' }, { frames: 3 });
  const pictures = decompressFrames(parseGIF(encodeGif(film).buffer), false);
  expect(pictures.map(({ pixels }) => pixels)).toEqual([0, 1, 2].map((index) => [...film.draw(index).indices]));
});

it('refuses what cannot be filmed, before drawing', () => {
  expect(() => animate(TREE, { motion: 'flyover' })).toThrow(/no "flyover"\. It has: turntable, growth/);
  expect(() => animate(TREE, { frames: 0 })).toThrow(/frames: expected at least 1/);
  expect(() => encodeGif(animate('oak', { frames: 50_000 }))).toThrow(/Too many pixels in one GIF/);
});
