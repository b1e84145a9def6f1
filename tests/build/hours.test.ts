import { describe, expect, test } from 'vitest';
import { WorldBuilder } from '../../src/build/build.ts';
import { toLab } from '../../src/models/palette/colour.ts';
import { FOG_STEPS, LEVELS } from '../../src/models/palette/shading.ts';
import { SoftwareRenderer } from '../../src/render/software/renderer.ts';
import { merge } from '../../src/scene/merge.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { viewOf } from '../../src/scene/view.ts';
import { Planner } from '../../src/world/plan.ts';

const [WIDTH, HEIGHT] = [240, 180];
const TREE = { extends: 'oak', tree: { topology: { order: 5 } }, ground: { cover: 0 }, camera: { azimuth: 0 } };
const LAKE = {
  extends: 'lake',
  relief: { facets: 20_000 },
  forest: { count: 3000, imageSize: 16, variants: 1 },
  ground: { cover: 0 },
};
const builder = new WorldBuilder();

function look(...changes) {
  const scene = resolveScene(
    changes.reduce(merge, { display: { width: WIDTH, height: HEIGHT }, shadows: { size: 256 } }),
  );
  const world = builder.build(scene);
  const tones = new Uint16Array(WIDTH * HEIGHT);
  const frame = new SoftwareRenderer().draw(world, viewOf(scene), { tones });
  const rampAt = (at) => world.shading.ramps[Math.floor(tones[at] / (FOG_STEPS * LEVELS))];
  const pixels = (test) => [...tones.keys()].filter((at) => test(rampAt(at), at % WIDTH, Math.floor(at / WIDTH)));
  const colourOf = (some) => {
    const mean = (c) => some.reduce((sum, at) => sum + frame.palette[3 * frame.indices[at] + c], 0) / some.length;
    return toLab(mean(0), mean(1), mean(2));
  };
  const meanOf = (some, of) => some.reduce((sum, at) => sum + of(tones[at]), 0) / some.length;
  return { scene, world, frame, tones, pixels, colourOf, meanOf };
}
const fogOf = (tone) => Math.floor(tone / LEVELS) % FOG_STEPS;
const levelOf = (tone) => tone % LEVELS;

describe('the hours', () => {
  test('the picture darkens from day to night, in colours of 6 bits', () => {
    const frames = [40, 2, -5, -18].map((elevation) => look(TREE, { sun: { elevation }, moon: { fullness: 0 } }));
    const lightness = frames.map(({ pixels, colourOf }) => colourOf(pixels(() => true)).l);
    expect(lightness).toEqual(lightness.toSorted((a, b) => b - a));
    expect(lightness[3]).toBeLessThan(0.5 * lightness[0]);
    for (const { frame } of frames) expect(frame.palette.every((channel) => (channel & 3) === channel >> 6)).toBe(true);
  });

  test('at sunset the sky is warm toward the sun, whose disc shows', () => {
    const { pixels, colourOf } = look(TREE, { sun: { azimuth: 195, elevation: 3 }, sky: { clouds: 0 } });
    const side = (isLeft) => colourOf(pixels((ramp, x, y) => ramp === 'sky' && y > 80 && (isLeft ? x < 30 : x > 210)));
    expect(side(true).b).toBeGreaterThan(side(false).b + 0.02);
    expect(pixels((ramp) => ramp === 'sun').length).toBeGreaterThan(30);
  });

  test('the night has stars, and a moon that casts a shadow', () => {
    const night = (fullness) => look(TREE, { sun: { elevation: -18 }, moon: { azimuth: 60, elevation: 40, fullness } });
    const spread = ({ pixels, tones }) => {
      const levels = pixels((ramp) => ramp === 'ground').map((at) => levelOf(tones[at]));
      return Math.max(...levels) - Math.min(...levels);
    };
    expect(night(1).pixels((ramp) => ramp === 'sun').length).toBeGreaterThan(10);
    expect(spread(night(1))).toBeGreaterThan(spread(night(0)) + 10);
  });

  test('a small step of the sun moves each colour a little, and changes no table', () => {
    const [before, after] = [4, 3.8].map((elevation) => look(TREE, { sun: { elevation } }).world.shading);
    expect(after.table).toBe(before.table);
    expect(after.palette).not.toEqual(before.palette);
    expect(Math.max(...after.palette.map((channel, at) => Math.abs(channel - before.palette[at])))).toBeLessThanOrEqual(
      9,
    );
  });

  test.each([1, 2])("a scene of version %d keeps noon's colours, flat clouds and the thesis's rivers", (version) => {
    const [low, high] = [3, 60].map((elevation) => look(TREE, { version, sun: { elevation } }).world);
    expect(low.shading.palette).toEqual(high.shading.palette);
    expect(low.shading.ramps).not.toContain('cloud');
    const { world } = look({ version, subject: 'landscape', relief: { facets: 5000 } });
    expect([world.water, world.sunshade, world.shading.cycles.length]).toEqual([undefined, undefined, 0]);
    expect(world.scenery.water).toBeDefined();
  });

  test("in a user's palette, night still tells sky, ground and crown apart", () => {
    const colours = ['#000000', '#222034', '#3f3f74', '#306082', '#323c39', '#4b692f', '#37946e', '#847e87', '#cbdbfc'];
    const { pixels, frame } = look(TREE, { sun: { elevation: -18 }, palette: { colours } });
    const commonest = (name) => {
      const indices = pixels((ramp) => ramp.startsWith(name)).map((at) => frame.indices[at]);
      return colours
        .map((_, index) => indices.filter((own) => own === index).length)
        .reduce((best, n, i, all) => (n > all[best] ? i : best), 0);
    };
    expect(new Set(['sky', 'ground', 'leaf'].map(commonest)).size).toBe(3);
    expect(frame.palette.length).toBe(3 * colours.length);
  });
});

describe('clouds', () => {
  test('they move with the wind, and come round again', () => {
    const at = (sky, wind = {}) => look(TREE, { sky, wind }).tones.subarray(0, 20 * WIDTH);
    expect(at({ drift: 0.1 })).not.toEqual(at({}));
    expect(at({ drift: 1 })).toEqual(at({}));
    expect(at({}, { strength: 0.5, phase: 0.4 })).not.toEqual(at({}));
  });

  test('their shadows take light from some of the land, and add it nowhere', () => {
    const above = {
      sun: { elevation: 50 },
      camera: { eye: null, target: null, elevation: 50, zoom: 2 },
      sky: { clouds: 0.5 },
    };
    const [clear, shaded] = [0, 1].map((shadows) => look(LAKE, above, { sky: { shadows } }));
    const land = clear.pixels((ramp) => ramp === 'meadow' || ramp === 'rock');
    const changes = land.map((at) => levelOf(shaded.tones[at]) - levelOf(clear.tones[at]));
    expect(Math.max(...changes)).toBe(0);
    expect(changes.filter((change) => change < -5).length / land.length).toBeGreaterThan(0.1);
    expect(changes.filter((change) => change === 0).length / land.length).toBeGreaterThan(0.1);
  });
});

describe('water', () => {
  const LEVEL_VIEW = { relief: { ripples: 0 }, sun: { elevation: 45 }, sky: { clouds: 0 } };

  test('a still lake shows the skyline upside down', () => {
    const { world, scene } = look(LAKE, LEVEL_VIEW);
    const eye = new Planner().planFrame(world, viewOf(scene)).eye.projection.eye;
    const { pixels } = look(LAKE, LEVEL_VIEW, { camera: { target: [eye[0], eye[1], 1500] } });
    const sky = new Set(pixels((ramp) => ramp === 'sky'));
    const near = pixels((_, _x, y) => y > HEIGHT / 2 + 4 && y < HEIGHT / 2 + 45);
    const opposite = (at) => (HEIGHT - 1 - Math.floor(at / WIDTH)) * WIDTH + (at % WIDTH);
    const share = (test) => near.filter(test).length / near.length;
    expect(share((at) => sky.has(at))).toBeGreaterThan(0.15);
    expect(share((at) => sky.has(at))).toBeLessThan(0.85);
    expect(share((at) => sky.has(at) === sky.has(opposite(at)))).toBeGreaterThan(0.93);
  });

  test('it reflects less from above, and has no mirror if asked not to', () => {
    const down = look(LAKE, LEVEL_VIEW, { camera: { eye: [0, 900, -151], target: [0, 0, -150], fieldOfView: 8 } });
    expect(down.pixels((ramp) => ramp === 'ground').length).toBeGreaterThan(0.9 * WIDTH * HEIGHT);
    const { world, scene } = look(LAKE, { relief: { reflections: false } });
    expect(new Planner().planFrame(world, viewOf(scene)).mirror).toBeUndefined();
  });

  test('it freezes in winter', () => {
    const ice = (season) => look(LAKE, { season }).pixels((ramp) => ramp === 'ice').length;
    expect([ice(0.4), ice(0.95) > 1000]).toEqual([0, true]);
  });
});

describe('weather', () => {
  test('more snow covers more, and lies on the upper side of a crown', () => {
    const covered = [0.2, 0.9].map((snow) => look(TREE, { weather: { snow } }));
    const [light, deep] = covered.map(({ pixels }) => pixels((ramp) => ramp === 'snow'));
    expect(deep.length).toBeGreaterThan(1.5 * light.length);
    const rowOf = (some) => some.reduce((sum, at) => sum + at / WIDTH, 0) / some.length;
    const crown = (test) => covered[1].pixels((ramp, _, y) => y < 110 && test(ramp));
    expect(rowOf(crown((ramp) => ramp === 'snow'))).toBeLessThan(rowOf(crown((ramp) => ramp.startsWith('leaf'))) - 5);
  });

  test('mist lies low, and is thinner in a shadow', () => {
    const misty = (changes) => look(TREE, { weather: { mist: 0.7 }, sun: { azimuth: 180, elevation: 15 } }, changes);
    const [lit, shaded] = [false, true].map((cast) => misty({ shadows: { cast } }));
    const fogOn = ({ pixels, meanOf }, from, to) =>
      meanOf(
        pixels((ramp, _, y) => /bark|leaf/.test(ramp) && y >= from && y < to),
        fogOf,
      );
    expect(fogOn(lit, 100, 180)).toBeGreaterThan(fogOn(lit, 0, 50) + 0.3);
    expect(fogOn(shaded, 60, 180)).toBeLessThan(fogOn(lit, 60, 180) - 0.3);
  });

  test('rain darkens the sky and the ground', () => {
    const [dry, wet] = [0, 0.8].map((rain) => look(TREE, { weather: { rain } }));
    for (const names of [['sky', 'cloud'], ['ground']]) {
      const [before, after] = [dry, wet].map(
        ({ pixels, colourOf }) => colourOf(pixels((ramp) => names.includes(ramp))).l,
      );
      expect(after).toBeLessThan(before - 0.05);
    }
  });
});
