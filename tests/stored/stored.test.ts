// Each folder holds files that one release stored, and `expected.json`, which that release computed from them.
// Neither is ever written again.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { essenceOf, openStored } from './essence.ts';

const releases = readdirSync(import.meta.dirname).filter((name) => /^\d/.test(name));

describe.each(releases)('stored with %s', (release) => {
  const folder = join(import.meta.dirname, release);
  const expected = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));

  test.each(Object.keys(expected))('%s keeps its skeletons, land, trees and camera', async (name) => {
    expect(essenceOf(await openStored(folder, name))).toEqual(expected[name]);
  });

  test.each(Object.keys(expected))('%s keeps its settings and colours', async (name) => {
    const { scene } = await openStored(folder, name);
    expect(scene).toMatchObject(settingsIn(name, readFileSync(join(folder, name))));
  });
});

/** Read without the project's own readers. */
function settingsIn(name: string, bytes: Buffer) {
  const { version, ...settings } = name.endsWith('.link')
    ? JSON.parse(`${inflateSync(Buffer.from(`${bytes}`.split('#')[1], 'base64url'))}`).scene
    : JSON.parse(name.endsWith('.png') ? decode(bytes).text.ramure : `${bytes}`);
  // Version 1 stored a height beside every skeleton's file, and never used it.
  if (version === 1 && settings.tree.file) delete settings.tree.height;
  return settings;
}
