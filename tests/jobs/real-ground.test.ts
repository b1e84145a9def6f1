// From a file of altitudes to a scene and its exports, through the library.
import { writeArrayBuffer } from 'geotiff';
import { describe, expect, it } from 'vitest';
import { reliefOf } from '../../src/build/landscape.ts';
import { analyse, exportAs, open } from '../../src/index.ts';
import { Probe } from '../../src/models/relief/probe.ts';
import { rgbaPng, sample } from '../formats/fixtures.ts';

async function opened(name: string, bytes, relief = {}, named = { extends: name }) {
  const warnings: string[] = [];
  const input = { ...named, relief: { ...named.relief, facets: 8000, ...relief } };
  const { scene, assets } = await open(input, () => bytes, { onWarning: (warning) => warnings.push(warning) });
  const land = reliefOf(scene, assets);
  const probe = new Probe(land);
  /** At shares of the map, from its north-west corner. */
  const isDry = (east: number, south: number) =>
    probe.altitudeAt((east - 0.5) * land.width, (south - 0.5) * land.depth) > 0;
  const { summary } = await exportAs('r16', scene, { assets, side: 33 });
  return { scene, assets, warnings, land, isDry, summary, strata: scene.relief.strata.map((layer) => layer.name) };
}

/** A survey 12 km square, from a function of the shares east and south. */
const survey = (altitude, northing = 5_100_000) =>
  writeArrayBuffer(
    new Float32Array(61 * 61).map((_, at) => altitude((at % 61) / 60, Math.floor(at / 61) / 60)),
    {
      width: 61,
      height: 61,
      GTModelTypeGeoKey: 1,
      ProjectedCSTypeGeoKey: 32_632,
      ModelPixelScale: [200, 200, 0],
      ModelTiepoint: [0, 0, 0, 500_000, northing, 0],
    },
  );

describe('a survey looks like its place', () => {
  it.each([{ extends: 'hill.tif' }, { relief: { file: 'hill.tif' } }, { version: 2, relief: { file: 'hill.tif' } }])(
    'a low hill has no sea, snow or river: %j',
    async (named) => {
      const { scene, land, summary, strata, warnings } = await opened('hill.tif', sample('hill.tif'), {}, named);
      expect(summary).toMatch(/over 195\.07 × 195\.07 m; 0 is 121\.92 m and 65,535 is 152\.4 m$/);
      expect([scene.relief.surround, strata, land.order.some(Boolean), warnings]).toEqual([
        'plain',
        ['meadow', 'rock'],
        false,
        [],
      ]);
    },
  );

  it('snow starts at an altitude that falls toward the poles', async () => {
    const snowLine = async (northing: number) => {
      const { scene, land } = await opened(
        'a.tif',
        survey((east) => 800 + 3500 * east, northing),
      );
      const snow = scene.relief.strata.find(({ name }) => name === 'snow');
      return snow && Math.round((land.survey.datum + snow.from * land.summit) / 500) * 500;
    };
    expect(await Promise.all([500_000, 5_100_000, 7_000_000].map(snowLine))).toEqual([undefined, 3000, 1500]);
  });

  it('a mountain valley has a river, at its real altitude', async () => {
    const { scene, assets } = await opened(
      'a.tif',
      survey((east, south) => 900 + 300 * east + 1500 * Math.abs(south - 0.5)),
    );
    const { bytes } = await exportAs('swc', scene, { assets });
    const [, , mouth] = new TextDecoder().decode(bytes).split('\n');
    expect(Math.abs(Number(mouth.split(' ')[3]) - 900)).toBeLessThan(30);
  });
});

describe('the sea', () => {
  it('does not take a polder, unless the scene says so', async () => {
    const { land, summary, warnings, scene } = await opened('polder.tif', sample('polder.tif'));
    expect(land.position.every((value, at) => at % 3 !== 1 || value > 0)).toBe(true);
    expect([scene.relief.surround, summary]).toEqual([
      'plain',
      expect.stringMatching(/0 is -6 m and 65,535 is 1\.62 m/),
    ]);
    expect(warnings).toEqual([expect.stringMatching(/polder\.tif: ground below 0 m is drawn as dry land/)]);
    const flooded = await opened('polder.tif', sample('polder.tif'), { sea: 'zero' });
    expect([flooded.isDry(0.3, 0.3), flooded.isDry(0.9, 0.1), flooded.warnings]).toEqual([true, false, []]);
  });

  it.each([
    ['level at 0', (east) => Math.max(600 * (east - 0.3), 0)],
    ['a void with a beach', (east) => (east < 0.3 ? -9999 : 1 + 300 * (east - 0.3))],
    ['a deep sea bed', (east) => 3000 * (east - 0.3)],
  ])('is found where it is %s', async (_, altitude) => {
    const { scene, isDry, summary } = await opened('a.tif', survey(altitude));
    expect([scene.relief.surround, isDry(0.2, 0.5), isDry(0.4, 0.5)]).toEqual(['sea', false, true]);
    expect(summary).toMatch(/0 is 0 m/);
  });

  it.each([
    ['a wide polder', 0.15],
    ['one small hollow', 0.04],
  ])('stays outside a dyke, around %s', async (_, radius) => {
    const altitude = (east, south) => (east < 0.3 ? 0 : Math.hypot(east - 0.6, south - 0.5) < radius ? -5 : 4);
    const { scene, isDry } = await opened('a.tif', survey(altitude));
    expect([scene.relief.surround, isDry(0.2, 0.5), isDry(0.4, 0.5), isDry(0.6, 0.5)]).toEqual([
      'sea',
      false,
      true,
      true,
    ]);
  });

  it.each([
    ['a slope through 0 in whole metres', (east) => Math.round(8 * east - 4)],
    ['the edge of a survey in the mountains', (east) => (east < 0.1 ? -9999 : 5 + 900 * (1 - east))],
  ])('is not seen in %s', async (_, altitude) => {
    const { scene, isDry } = await opened('a.tif', survey(altitude));
    expect([scene.relief.surround, isDry(0.2, 0.5), isDry(0.5, 0.5)]).toEqual(['plain', true, true]);
  });
});

describe("Ramure's own exports", () => {
  const valley = { extends: 'valley', relief: { facets: 8000 } };

  it.each([{ extends: 'v.png' }, { relief: { file: 'v.png' } }])(
    'a heightmap PNG reopens at its scale: %j',
    async (named) => {
      const { bytes, summary } = await exportAs('heightmap', valley, { side: 33 });
      expect(summary).toContain('4,400 × 4,400 m');
      expect((await opened('v.png', bytes, {}, named)).summary).toBe(summary);
      expect((await opened('v.png', bytes, { size: 1000 }, named)).land.width).toBe(1000);
    },
  );

  it("a survey's heightmap keeps its real altitudes", async () => {
    const { scene, assets, summary } = await opened('hill.tif', sample('hill.tif'));
    expect((await opened('h.png', (await exportAs('heightmap', scene, { assets, side: 33 })).bytes)).summary).toBe(
      summary,
    );
  });

  it.each([
    ['heightmap', 'v.png'],
    ['r16', 'v.r16'],
  ])('the sea of a %s stays sea', async (format, name) => {
    const { scene, isDry } = await opened(name, (await exportAs(format, { ...valley, extends: 'island' })).bytes);
    expect([scene.relief.surround, isDry(0.02, 0.02), isDry(0.5, 0.5)]).toEqual(['sea', false, true]);
  });

  it('a river reads back at its size', async () => {
    const { scene, assets } = await open('river.swc', async () => (await exportAs('swc', valley)).bytes);
    expect(analyse(scene, { assets }).totalLength).toBeCloseTo(analyse(valley).totalLength, 0);
  });
});

describe('a sea that the scene asks for', () => {
  const shelf = survey((east) => 300 * east - 100);
  const slope = (lowest: number) => rgbaPng(9, 9, (x) => [...Array(3).fill(lowest + 20 * Math.max(x - 2, 0)), 255]);

  it.each([
    ['a.tif', shelf, { sea: 'zero' }, 'sea'],
    ['a.png', slope(10), { seaLevel: 0.3 }, 'sea'],
    ['a.png', slope(0), { sea: 'zero' }, 'sea'],
    ['a.tif', shelf, { sea: 'zero', surround: 'plain' }, 'plain'],
  ])('floods %s, in case %#', async (name, bytes, relief, surround) => {
    const { scene, isDry, warnings } = await opened(name, bytes, relief);
    expect([scene.relief.surround, isDry(0.1, 0.5), isDry(0.9, 0.5), warnings]).toEqual([surround, false, true, []]);
  });

  it('gets a warning if nothing is low enough', async () => {
    expect((await opened('a.png', slope(10), { sea: 'zero' })).warnings.join()).toMatch(/none of it is black/);
  });

  it('is not found in a heightmap that version 1 stored', async () => {
    const { isDry, warnings } = await opened('a.png', slope(0), {}, { version: 1, relief: { file: 'a.png' } });
    expect([isDry(0.1, 0.5), warnings]).toEqual([true, []]);
  });
});

it("gives the heightmap of a survey the survey's settings, however often it is exported", async () => {
  const settingsOf = ({ scene: { relief, camera } }) => [relief.rivers, relief.strata, relief.surround, camera];
  let land = await opened(
    'a.tif',
    survey((east) => 800 + 3500 * east, 7_000_000),
  );
  const expected = settingsOf(land);
  for (let copy = 0; copy < 2; copy++) {
    land = await opened('a.png', (await exportAs('heightmap', land.scene, { assets: land.assets })).bytes);
    expect(settingsOf(land)).toEqual(expected);
  }
});
