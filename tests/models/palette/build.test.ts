import { differenceEuclidean, formatHex, oklch } from 'culori';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../../src/core/input-error.ts';
import { buildScheme } from '../../../src/models/palette/build.ts';
import { paletteSchema } from '../../../src/models/palette/params.ts';
import { paintersRamp } from '../../../src/models/palette/ramp.ts';
import { CELLS, FOG_STEPS, LEVELS } from '../../../src/models/palette/shading.ts';

const HAZE = '#c4dcea';
const SKY = { name: 'sky', colours: ['#3f74c4', '#6fa3de', HAZE], fog: ['#ffffff', '#b9c2d8'], weight: 2 };
const TREE = [
  SKY,
  { name: 'ground', colours: paintersRamp('#7c9a48'), fog: [HAZE] },
  { name: 'bark', colours: paintersRamp('#7a5f48') },
  { name: 'leaf-0', colours: paintersRamp('#4f8a32') },
  { name: 'leaf-1', colours: paintersRamp('#5c9436') },
];
const [BARK, LEAF] = [2, 3];
const LANDSCAPE = [
  SKY,
  ...Array.from({ length: 39 }, (_, i) => ({
    name: `land-${i}`,
    colours: paintersRamp(formatHex({ mode: 'oklch', l: 0.45 + (i % 4) * 0.08, c: 0.1, h: 40 + i * 3 })),
    fog: [HAZE],
  })),
];
/** The sixteen colours of the CGA: about as poor a match for a tree as a palette gets. */
const CGA = Array.from({ length: 16 }, (_, i) =>
  i === 6
    ? '#aa5500'
    : `#${[4, 2, 1].map((bit) => ['00', 'aa', '55', 'ff'][(i & bit ? 1 : 0) + (i >> 3) * 2]).join('')}`,
);

const distance = differenceEuclidean('oklab');
const build = (ramps, palette = {}, transparent = false) =>
  buildScheme({ ramps, effects: [] }, { palette: paletteSchema.parse(palette), transparent }).shading;
const colourAt = (bytes, at) => ({ mode: 'rgb', r: bytes[at] / 255, g: bytes[at + 1] / 255, b: bytes[at + 2] / 255 });
const place = (ramp, fog, level) => (ramp * FOG_STEPS + fog) * LEVELS + level;
const cells = ({ table }, ...where) => [...table.subarray(place(...where) * CELLS, (place(...where) + 1) * CELLS)];
const wanted = ({ ideal }, ...where) => colourAt(ideal, place(...where) * 4);

/** What a patch of dither looks like from afar. */
function shown(shading, ...where) {
  const mean = [0, 1, 2].map((c) => cells(shading, ...where).reduce((sum, i) => sum + shading.palette[i * 3 + c], 0));
  return colourAt(
    mean.map((sum) => sum / CELLS),
    0,
  );
}

function errors(shading) {
  const all = [];
  for (let row = 0; row < shading.ramps.length * FOG_STEPS; row++) {
    for (let level = 0; level < LEVELS; level += 5) {
      all.push(distance(shown(shading, 0, row, level), wanted(shading, 0, row, level)));
    }
  }
  return { mean: all.reduce((a, b) => a + b) / all.length, worst: Math.max(...all) };
}

describe('the wanted colours', () => {
  test('run evenly through the stops, then fade to each stop of the fog', () => {
    const shading = build([{ name: 'a', colours: ['#000000', '#3f7ebd'], fog: ['#ffffff', '#102030'] }]);
    const bytes = (...where) => [...shading.ideal.subarray(place(...where) * 4, place(...where) * 4 + 4)];
    expect(bytes(0, 0, 10)).toEqual([10, 20, 30, 255]);
    expect(bytes(0, 2, 0)).toEqual([85, 85, 85, 255]);
    expect(bytes(0, 6, 10)).toEqual([255, 255, 255, 255]);
    expect(bytes(0, 7, 10)).toEqual([16, 32, 48, 255]);
  });
});

describe('the built-in palette', () => {
  test('has 256 entries of 6 bits a channel', () => {
    const { palette } = build(TREE);
    expect(palette).toHaveLength(768);
    expect(palette.every((channel) => (channel & 3) === channel >> 6)).toBe(true);
  });

  test('draws a tree within a just noticeable difference, and a landscape close to it', () => {
    expect(errors(build(TREE)).mean).toBeLessThan(0.005);
    expect(errors(build(TREE)).worst).toBeLessThan(0.02);
    expect(errors(build(LANDSCAPE)).mean).toBeLessThan(0.01);
    expect(errors(build(LANDSCAPE)).worst).toBeLessThan(0.04);
  });

  test('keeps light, shade and hue on distant slopes', () => {
    const shading = build(LANDSCAPE);
    for (let ramp = 1; ramp < LANDSCAPE.length; ramp++) {
      expect(oklch(shown(shading, ramp, 6, 45)).l).toBeGreaterThan(oklch(shown(shading, ramp, 6, 15)).l + 0.01);
    }
    const [russet, green] = [1, 37].map((ramp) => shown(shading, ramp, 5, 42));
    expect(russet.r - russet.g).toBeGreaterThan(green.r - green.g + 0.04);
  });

  test('lists its entries ramp by ramp', () => {
    const shading = build(TREE);
    const middles = [0, 1, BARK, LEAF].map((ramp) => cells(shading, ramp, 0, 32)[0]);
    expect(middles).toEqual(middles.toSorted((a, b) => a - b));
  });
});

describe("a user's palette", () => {
  test('keeps light apart from shade, and leaves apart from bark and sky', () => {
    const shading = build(TREE, { colours: CGA, dither: false });
    const entry = (ramp, level) => cells(shading, ramp, 0, level)[0];
    for (const ramp of [BARK, LEAF]) expect(entry(ramp, 16)).not.toBe(entry(ramp, 45));
    expect(CGA[entry(BARK, 45)]).toBe('#aa5500');
    expect([CGA[entry(LEAF, 20)], CGA[entry(LEAF, 45)]]).toEqual(['#00aa00', '#55ff55']);
    for (let level = 0; level < LEVELS; level++) expect(entry(0, level)).not.toBe(entry(LEAF, 45));
  });

  test('never dithers between clashing hues', () => {
    const shading = build([{ name: 'a', colours: ['#a00000', '#00e0e0'] }], { colours: ['#a00000', '#00e0e0'] });
    for (let level = 0; level < LEVELS; level++) expect(new Set(cells(shading, 0, 0, level)).size).toBe(1);
  });

  test('gives up its repeated colour for transparency when it is full', () => {
    const colours = Array.from({ length: 256 }, (_, i) =>
      formatHex({ mode: 'rgb', r: i / 255, g: (i % 16) / 16, b: 0 }),
    );
    colours[77] = colours[3];
    expect(build(TREE, { colours }, true).transparentIndex).toBe(77);
    expect(build(TREE, { colours, ramps: { bark: [77] } }, true).transparentIndex).not.toBe(77);
  });

  test('takes the entries that the scene lists, in equal bands', () => {
    const shading = build(TREE, { colours: CGA, dither: false, ramps: { leaf: [1, 5, 13, 15], 'leaf-1': [4] } });
    expect([0, 15, 16, 31, 32, 47, 48, 63].map((level) => cells(shading, LEAF, 0, level)[0])).toEqual([
      1, 1, 5, 5, 13, 13, 15, 15,
    ]);
    expect(cells(shading, LEAF + 1, 0, 40)[0]).toBe(4);
  });

  test('says what is wrong with a listed ramp', () => {
    expect(() => build(TREE, { colours: CGA, ramps: { bark: [16] } })).toThrow('from 0 to 15, got 16');
    expect(() => build(TREE, { colours: CGA, ramps: { brak: [1] } })).toThrow(/no such ramp.*bark/);
    expect(() => build(TREE, { ramps: { bark: [1] } })).toThrow(InputError);
  });
});

test('any ramps in any palette give a valid table that never darkens as the light grows', () => {
  const hex = fc.integer({ min: 0, max: 0xffffff }).map((bits) => `#${bits.toString(16).padStart(6, '0')}`);
  const colours = fc.option(fc.array(hex, { minLength: 2, maxLength: 256, size: 'max' }), { nil: undefined });
  const bases = fc.array(hex, { minLength: 1, maxLength: 5 });
  const property = fc.property(bases, colours, fc.boolean(), fc.boolean(), (bases, colours, dither, transparent) => {
    const ramps = bases.map((base, i) => ({
      name: base,
      colours: paintersRamp(base),
      fog: i % 2 ? [HAZE] : undefined,
    }));
    const shading = build(ramps, { colours, dither }, transparent);
    const { palette, table, transparentIndex } = shading;
    expect(palette.length).toBeLessThanOrEqual(768);
    expect(transparentIndex !== undefined).toBe(transparent);
    expect(table.every((entry) => entry * 3 < palette.length && entry !== transparentIndex)).toBe(true);
    if (!dither) expect(table.every((entry, at) => entry === table[at - (at % CELLS)])).toBe(true);
    if (!colours) return;
    expect(colours.map((_, i) => formatHex(colourAt(palette, i * 3)))).toEqual(colours);
    const lightness = Array.from({ length: LEVELS }, (_, level) => oklch(colours[cells(shading, 0, 0, level)[0]]).l);
    expect(lightness.every((l, level) => level === 0 || l > lightness[level - 1] - 0.001)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
});
