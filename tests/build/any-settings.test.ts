// Every parameter of the schema at its extremes and in random mixes. A new parameter is covered without a line here.
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { WorldBuilder } from '../../src/build/build.ts';
import { InputError } from '../../src/core/input-error.ts';
import { merge } from '../../src/scene/merge.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { sceneSchema } from '../../src/scene/schema.ts';
import { draw, geometriesIn, geometryOf } from '../support/draw.ts';
import { skeletonAssets } from '../support/skeleton.ts';

const small = { display: { width: 40, height: 30 }, shadows: { size: 32 } };
const BASES = {
  tree: { ...small, tree: { topology: { order: 4, generations: 5 } } },
  leaf: { ...small, subject: 'leaf' },
  polyhedra: { ...small, extends: 'house' },
  landscape: {
    ...small,
    subject: 'landscape',
    relief: { facets: 2000, size: 400, height: 80 },
    forest: { count: 40, variants: 1, imageSize: 16, species: [{ preset: 'small' }] },
    species: { small: { topology: { order: 2 } } },
  },
};

/** At the top of their ranges these only make more of the same, for longer than a test may take: see the benchmarks. */
const LARGEST_TRIED = {
  'relief.facets': 20_000,
  'forest.count': 5000,
  'display.width': 300,
  'display.height': 300,
  'shadows.size': 256,
  'tree.topology.order': 6,
};

/** Each single-valued field and list of numbers: its path, and its least and greatest values or all its choices. */
function fieldsOf(schema, path = []) {
  if (schema.properties)
    return Object.entries(schema.properties).flatMap(([key, field]) => fieldsOf(field, [...path, key]));
  if (schema.enum || schema.type === 'boolean') return [{ path, values: schema.enum ?? [false, true] }];
  if (schema.items?.minimum !== undefined)
    return fieldsOf(schema.items, path).map((field) => ({ ...field, wrap: (value) => [value] }));
  if (schema.minimum === undefined) return [];
  return [
    {
      path,
      values: [schema.minimum, LARGEST_TRIED[path.join('.')] ?? schema.maximum],
      isWhole: schema.type === 'integer',
      step: schema.slider?.[2] ?? 1,
      isRange: true,
    },
  ];
}

const FIELDS = fieldsOf(z.toJSONSchema(sceneSchema, { io: 'input' })).filter(({ path }) => path[0] !== 'subject');
const changeOf = ({ path, wrap = (value) => value }, value) =>
  path.reduceRight((inner, key) => ({ [key]: inner }), wrap(value));

function appliesTo(subject, { path }) {
  if (path[0] === 'tree') return subject === 'tree' || (subject === 'leaf' && path[1] === 'leaf');
  if (path[0] === 'relief' || path[0] === 'forest') return subject === 'landscape';
  return path[0] === 'polyhedra' ? subject === 'polyhedra' : subject !== 'leaf';
}

function expectSoundMesh(mesh, label) {
  expect(mesh.positions.every(Number.isFinite), label).toBe(true);
  for (const list of [mesh.faces, mesh.sheets, mesh.lines])
    expect(
      list.every((vertex) => vertex < mesh.paints.length),
      label,
    ).toBe(true);
}

function expectSound(input, options = {}) {
  const label = JSON.stringify(input);
  const { world, frame, tones } = draw(input, options);
  for (const { mesh } of [world.scenery, world.casters].flatMap((scenery) => geometriesIn(scenery)))
    expectSoundMesh(mesh, label);
  expect([...world.framing.centre, world.framing.radius].every(Number.isFinite), label).toBe(true);
  expect(frame.indices.length, label).toBe(frame.width * frame.height);
  expect(
    frame.indices.every((index) => 3 * index < frame.palette.length),
    label,
  ).toBe(true);
  expect(
    tones.every((tone) => tone >> 9 < world.shading.ramps.length),
    label,
  ).toBe(true);
  return world;
}

/** What a world holds, without the ids that set its parts apart from those of another build. */
function withoutIds(value) {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  const entries = Object.entries(value).filter(([key]) => key !== 'id' && key !== 'spareIds');
  return Object.fromEntries(entries.map(([key, member]) => [key, withoutIds(member)]));
}

/** None if the scene is drawn. The only other outcome allowed is a refusal with a message for the user. */
function refusalsOf(input) {
  try {
    expectSound(input);
    return [];
  } catch (error) {
    if (error instanceof InputError) return [error.message];
    throw new Error(JSON.stringify(input), { cause: error });
  }
}

test.each(Object.keys(BASES))(
  '%s: each extreme of each parameter gives a frame, and leaves no stale stage',
  (subject) => {
    const changes = FIELDS.filter((field) => appliesTo(subject, field)).flatMap((field) =>
      field.values.map((value) => changeOf(field, value)),
    );
    expect(changes.length).toBeGreaterThan(20);
    // A field's values follow each other, so a stage that overlooked that field would be kept, and differ.
    const builder = new WorldBuilder();
    for (const change of changes) {
      const input = merge(BASES[subject], change);
      const [rebuilt, fresh] = [builder.build(resolveScene(input)), expectSound(input)].map(withoutIds);
      expect(isDeepStrictEqual(rebuilt, fresh), JSON.stringify(change)).toBe(true);
    }
  },
);

test.each(Object.keys(BASES))(
  '%s: random mixes give a frame, but for a rare one that is refused as too large',
  (subject) => {
    const changeTo = (field) => {
      const [min, max] = field.values;
      const inside = field.isWhole
        ? fc.nat(Math.floor((max - min) / field.step)).map((steps) => min + steps * field.step)
        : fc.integer({ min: 0, max: 1000 }).map((n) => Math.min(max, min + ((max - min) * n) / 1000));
      return fc
        .oneof(fc.constantFrom(...field.values), ...(field.isRange ? [inside] : []))
        .map((value) => changeOf(field, value));
    };
    const mixes = fc.array(fc.oneof(...FIELDS.filter((field) => appliesTo(subject, field)).map(changeTo)), {
      minLength: 20,
      maxLength: 60,
    });
    const inputs = fc
      .sample(mixes, { seed: Number(process.env.RAMURE_TRIAL ?? 0), numRuns: 60 })
      .map((changes) => changes.reduce(merge, BASES[subject]));
    const refusals = inputs.flatMap(refusalsOf);
    for (const refusal of refusals) expect(refusal).toMatch(/^Too many .*, where the limit is .*\. Use /);
    expect(refusals.length, refusals.join('\n')).toBeLessThanOrEqual(3);
  },
);

/** Rows of parent, x, y, z and thickness. */
const SKELETONS = {
  'no thickness': [
    [-1, 0, 0, 0, 0],
    [0, 0, 1, 0, 0],
    [1, 1, 2, 0, 0],
    [1, -1, 2, 0, 0],
  ],
  'a single edge': [
    [-1, 0, 0, 0, 1],
    [0, 0, 3, 0, 1],
  ],
  'all at one point': [
    [-1, 0, 0, 0, 1],
    [0, 0, 0, 0, 1],
    [1, 0, 0, 0, 1],
    [1, 0, 0, 0, 0.5],
  ],
  'collinear and reversed edges': [
    [-1, 0, 0, 0, 1],
    [0, 0, 2, 0, 1],
    [1, 0, 4, 0, 0.5],
    [1, 0, 1, 0, 0.5],
    [2, 0, 2, 0, 2],
  ],
  'a root that points down': [
    [-1, 0, 5, 0, 1],
    [0, 0, 2, 0, 1],
    [1, 1, 1, 0, 0.5],
  ],
};

const withSkeleton = (rows) => ({ assets: skeletonAssets(rows) });

test.each(Object.keys(SKELETONS))('a skeleton with %s draws in every style', (name) => {
  for (const style of FIELDS.find(({ path }) => path.join('.') === 'tree.drawing.style').values) {
    for (const detail of ['adaptive', 'thesis']) {
      expectSound(
        { ...small, detail, sun: { elevation: 90 }, tree: { file: 'a.swc', drawing: { style, outlines: true } } },
        withSkeleton(SKELETONS[name]),
      );
    }
  }
});

test('a comb 100,000 branchements deep draws in both modes', () => {
  const rows = [[-1, 0, 0, 0, 0.5]];
  for (let step = 1; step <= 100_000; step++) {
    rows.push(
      [Math.max(0, rows.length - 2), 0, step / 5000, 0, 0.5],
      [rows.length, Math.sin(step), step / 5000, Math.cos(step), 0.1],
    );
  }
  const options = withSkeleton(rows);
  for (const visibility of ['painter', 'depth']) {
    const world = expectSound({ ...small, visibility, tree: { file: 'a.swc', foliage: { density: [0] } } }, options);
    const { mesh, order } = geometryOf(world);
    expect(order.end.length).toBeGreaterThan(100_000);
    expect(mesh.paints.length).toBeGreaterThan(65_535);
  }
});

test('a camera inside the trunk draws', () => {
  for (const visibility of ['painter', 'depth'])
    expectSound(merge(BASES.tree, { visibility, camera: { target: [0, 1, 0], zoom: 2000 } }));
});

/** Its 20 generations of forks make 2²⁰ − 1 branchements. */
const ALWAYS_FORKS = Array.from({ length: 20 }, (_, k) => Array.from({ length: 20 }, (_, j) => Number(j === k)));

test.each([
  [{ topology: { order: 20 } }, 'branchements'],
  [
    { topology: { matrix: [[1], [0.999999, 0.000001], [0.5, 0.499999, 0.000001]], sampling: 'independent' } },
    'branchements',
  ],
  [{ topology: { model: 'evolution', evolution: ALWAYS_FORKS, generations: 200 } }, 'branchements'],
  [{ topology: { order: 8 }, foliage: { density: [64] } }, 'leaves'],
])('oversized tree %# is refused', (tree, what) => {
  expect(() => draw({ ...small, tree })).toThrow(new RegExp(`Too many .*${what}`));
});
