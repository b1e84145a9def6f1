import { decode } from 'fast-png';
import { GifReader } from 'omggif';
import { expect, test } from 'vitest';
import { animate, encodeGif, encodePng, render } from '../../src/index.ts';

const display = { width: 160, height: 120 };
const TREE = { extends: 'bush', display, ground: { cover: 0 }, shadows: { size: 128 } };
const SCENES = {
  water: { extends: 'lake', display, relief: { facets: 10_000 }, forest: { count: 0 }, ground: { cover: 0 } },
  rain: { ...TREE, weather: { rain: 0.7 } },
  snow: { ...TREE, weather: { snowfall: 0.7 } },
  stars: { ...TREE, sun: { elevation: -18 }, camera: { elevation: -20 } },
};
const coloursOf = ({ indices, palette }) =>
  Array.from(indices, (index) => palette.subarray(3 * index, 3 * index + 3).join());

test.each(Object.keys(SCENES))('%s moves while no index changes, and the loop closes', (name) => {
  const film = animate(SCENES[name], { motion: 'cycle' });
  const [first, later, again] = [0, 7, film.length].map((index) => film.draw(index));
  expect(later.indices).toEqual(first.indices);
  expect(coloursOf(later)).not.toEqual(coloursOf(first));
  expect(again.palette).toEqual(first.palette);
  expect(later.palette.toSorted()).toEqual(first.palette.toSorted());
});

test.each(['cycle', 'day'])('a GIF of the %s motion shows each frame in its own colours', (motion) => {
  const film = animate(SCENES.rain, { motion, frames: 5 });
  const gif = new GifReader(encodeGif(film));
  const screen = new Uint8Array(4 * display.width * display.height);
  for (let index = 0; index < film.length; index++) {
    gif.decodeAndBlitFrameRGBA(index, screen);
    expect(Array.from({ length: screen.length / 4 }, (_, at) => screen.subarray(4 * at, 4 * at + 3).join())).toEqual(
      coloursOf(film.draw(index)),
    );
  }
});

test('in any other film the rain falls too, in one palette', () => {
  const film = animate(
    { ...SCENES.rain, subject: 'polyhedra', backdrop: 'plain' },
    { motion: 'turntable', frames: 25 },
  );
  const [first, second] = [0, 2].map((index) => film.draw(index));
  expect(second.palette).toEqual(first.palette);
  expect(second.indices.subarray(0, 1600)).not.toEqual(first.indices.subarray(0, 1600));
});

test("a day starts from the scene's own sun, and passes through night", () => {
  const film = animate({ ...TREE, sun: { azimuth: 30, elevation: 20 } }, { motion: 'day', frames: 40 });
  const suns = Array.from({ length: 41 }, (_, index) => film.sceneAt(index).sun);
  for (const { azimuth, elevation } of [suns[0], suns[40]]) {
    expect((azimuth + 720) % 360).toBeCloseTo(30, 3);
    expect(elevation).toBeCloseTo(20, 3);
  }
  expect(Math.min(...suns.map(({ elevation }) => elevation))).toBe(-18);
});

test('a PNG carries its ranges', () => {
  const frame = render(SCENES.rain);
  expect(frame.cycles[0]).toEqual({ first: expect.any(Number), last: frame.cycles[0].first + 5, rate: 18 });
  expect(JSON.parse(decode(encodePng(frame)).text['ramure-cycles'])).toEqual(frame.cycles);
  expect(render(TREE).cycles).toBeUndefined();
});

test("a user's palette gains entries only to be cycled, and they are its own colours", () => {
  const colours = ['#101820', '#405060', '#508040', '#90a0b0', '#f0f0f0'];
  const scene = { ...SCENES.rain, palette: { colours } };
  expect(render(scene).palette.length).toBe(15);
  const { palette, cycles } = animate(scene, { motion: 'cycle' }).draw(3);
  expect(cycles.length).toBeGreaterThan(0);
  expect(new Set(coloursOf({ indices: [...Array(palette.length / 3).keys()], palette })).size).toBe(5);
});

test('a scene in which nothing cycles says so', () => {
  expect(() => animate(TREE, { motion: 'cycle' })).toThrow(/no "cycle"/);
});
