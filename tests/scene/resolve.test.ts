import { expect, test } from 'vitest';
import { treesOf } from '../../src/build/lineup.ts';
import { InputError } from '../../src/core/input-error.ts';
import { presets } from '../../src/scene/presets.ts';
import { resolveScene } from '../../src/scene/resolve.ts';

test.each(presets.map(({ name }) => name))('the preset %s resolves to a scene that stands alone', (name) => {
  const scene = resolveScene({ extends: name });
  expect(scene.description.length).toBeGreaterThan(10);
  expect(scene).not.toHaveProperty('extends');
  expect(resolveScene(JSON.parse(JSON.stringify(scene)))).toEqual(scene);
});

test('keys override a preset deeply, lists replace lists, and null restores a default', () => {
  const oak = resolveScene({ extends: 'oak' });
  const scene = resolveScene({ extends: 'oak', tree: { height: null, foliage: { density: [9] } } });
  expect(scene.tree.foliage).toEqual({ ...oak.tree.foliage, density: [9] });
  expect(scene.tree.height).toBe(resolveScene({}).tree.height);
  expect(resolveScene({ extends: 'oak' })).toEqual(oak);
});

test("a forest's presets are copied into the scene, under the scene's own changes", () => {
  const forest = { species: [{ preset: 'fir' }, { preset: 'mine' }] };
  const { species } = resolveScene({
    subject: 'landscape',
    forest,
    species: { fir: { height: 33 }, mine: { height: 4 } },
  });
  expect(species.fir).toEqual({ ...resolveScene({ extends: 'fir' }).tree, height: 33 });
  expect(species.mine).toEqual({ ...resolveScene({}).tree, height: 4 });
});

test.each([
  [{ extends: 'oek' }, 'extends: there is no preset "oek". Did you mean "oak"?'],
  [{ camera: { azimut: 3 } }, 'camera.azimut: unknown key. Did you mean "azimuth"?'],
  [{ visibility: 'paintr' }, 'visibility: expected "painter" or "depth", not "paintr". Did you mean "painter"?'],
  [{ display: { width: 5000 } }, 'display.width: expected at most 4096, not 5000.'],
  [{ seed: '7' }, 'seed: expected a number, not "7".'],
  [{ seed: 1.5 }, 'seed: expected a whole number, not 1.5.'],
  [{ sun: { elevation: Number.NaN } }, 'sun.elevation: expected a number, not NaN.'],
  [{ sky: { zenith: 'blue' } }, 'sky.zenith: expected a colour such as "#5a8f3c", not "blue".'],
  [{ lineup: [{}, { hieght: 3 }] }, 'lineup[1].hieght: unknown key. Did you mean "height"?'],
  [
    { tree: { topology: { matrix: [[1], [1, 0]] } } },
    'tree.topology.matrix[1]: row 2 must end with a share of forks above 0',
  ],
  [
    { subject: 'landscape', forest: { species: [{ preset: 'fur' }] } },
    'forest.species[0].preset: there is no preset "fur". Did you mean "fir"?',
  ],
  [
    {
      polyhedra: {
        solids: [
          {
            vertices: [
              [0, 0, 0],
              [1, 0, 0],
              [0, 1, 0],
            ],
            faces: [[0, 1, 3]],
          },
        ],
      },
    },
    'polyhedra.solids[0].faces[0]: expected vertex numbers from 0 to 2.',
  ],
  [{ version: 4 }, 'needs a newer Ramure'],
  [[], 'expected keys and values'],
  [JSON.parse('{ "__proto__": { "seed": 2 } }'), 'unknown key'],
])('%j is refused with its cause', (input, message) => {
  expect(() => resolveScene(input)).toThrow(InputError);
  expect(() => resolveScene(input)).toThrow(message);
});

test('a message names the file and the line', () => {
  const source = { name: 'my oak.json', lineOf: (path) => (path.join() === 'sun,elevation' ? 4 : 1) };
  expect(() => resolveScene({ sun: { elevation: -30 } }, source)).toThrow(
    'my oak.json, line 4: sun.elevation: expected at least -18, not -30.',
  );
});

test('a relief alone implies a landscape, which is seen from above unless the scene says otherwise', () => {
  expect(resolveScene({ relief: { height: 90 } })).toMatchObject({ subject: 'landscape', camera: { elevation: 25 } });
  expect(resolveScene({ forest: {}, camera: { elevation: 3 } }).camera.elevation).toBe(3);
  expect(resolveScene({ extends: 'oak', relief: {} }).subject).toBe('tree');
});

test('a resolved scene shares no object with any other', () => {
  const spoil = (value) => {
    if (typeof value !== 'object' || value === null) return;
    for (const key of Object.keys(value)) {
      spoil(value[key]);
      value[key] = 'spoilt';
    }
  };
  const lineup = [{ foliage: { density: [2] } }];
  const inputs = [{}, { lineup }, { relief: {} }, ...presets.map(({ name }) => ({ extends: name }))];
  const before = JSON.stringify(inputs.map((input) => resolveScene(input)));
  for (const input of inputs) spoil(resolveScene(input));
  expect(JSON.stringify(inputs.map((input) => resolveScene(input)))).toBe(before);
});

test("a skeleton's file takes no height from a default, a preset or a base, and keeps one that is given", () => {
  const file = 'a.swc';
  const scenes = [
    resolveScene({ tree: { file } }),
    resolveScene({ extends: 'oak', tree: { file } }),
    resolveScene({ extends: 'oak', tree: { file, height: 5 } }),
    resolveScene({ extends: 'oak', lineup: [{ file }, { file, height: 5 }] }),
    resolveScene({ tree: { file }, lineup: [{}, { file: null }] }),
  ];
  expect(scenes.flatMap(treesOf).map(({ height }) => height)).toEqual([
    undefined,
    undefined,
    5,
    undefined,
    5,
    undefined,
    12,
  ]);
  const forest = resolveScene({ species: { fir: { file } } }, undefined, resolveScene({ extends: 'valley' }));
  expect(forest.species.fir).not.toHaveProperty('height');
  for (const scene of [...scenes.slice(0, 4), forest]) expect(resolveScene(scene)).toEqual(scene);
  expect(treesOf(resolveScene(JSON.parse(JSON.stringify(scenes[4]))))).toEqual(treesOf(scenes[4]));
});

test('version 1 keeps the way that it read files', () => {
  const [tree, trees] = [{ file: 'a.swc', height: 9 }, [{ at: [0, 0], file: 'a.PNG' }]];
  const scene = resolveScene({
    version: 1,
    subject: 'landscape',
    relief: { file: 'a.tif' },
    species: { fir: tree },
    forest: { trees },
  });
  expect(scene).toMatchObject({ version: 3, relief: { sea: 'survey' }, forest: { trees: [{ height: 15 }] } });
  const lined = treesOf(resolveScene({ version: 1, tree, lineup: [{ height: 4 }, { file: 'b.swc' }] }));
  for (const { up, unit, height } of [scene.species.fir, ...lined])
    expect([up, unit, height]).toEqual(['y', 'fit', undefined]);
});
