import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

/** From the top down. A folder imports only from the layers below its own, and from nothing beside it. */
const LAYERS = [
  ['cli', 'viewer'],
  ['webgl2.ts'],
  ['index.ts'],
  ['jobs'],
  ['build'],
  ['scene'],
  ['render/software', 'render/webgl2', 'render/compare', 'formats'],
  ['world'],
  ['geometry'],
  ['models/leaf', 'models/sky'],
  ['models/tree', 'models/relief', 'models/palette'],
  ['core'],
];

const folderOf = (file: string) => LAYERS.flat().find((folder) => file === folder || file.startsWith(`${folder}/`));
const depthOf = (folder?: string) => LAYERS.findIndex((layer) => layer.includes(folder));
const files = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts'));

test('every source file is in a layer', () => {
  expect(files.length).toBeGreaterThan(100);
  expect(files.filter((file) => !folderOf(file))).toEqual([]);
});

test('imports run only downward', () => {
  const upward = files.flatMap((file) =>
    [...readFileSync(`src/${file}`, 'utf8').matchAll(/(?:from |import\()'(\.[^']*\.ts)'/g)]
      .map(([, path]) => posix.join(posix.dirname(file), path))
      .filter((target) => folderOf(target) !== folderOf(file) && depthOf(folderOf(target)) <= depthOf(folderOf(file)))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upward).toEqual([]);
});
