import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { decompressFrames, parseGIF } from 'gifuct-js';
import { PNG } from 'pngjs';
import { createBuilder } from 'vite';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { animate, render } from '../../src/index.ts';

const BUILD = resolve('tests/output/cli');
const SMALL = { tree: { topology: { order: 4 }, foliage: { density: [3, 1, 0] } }, display: { width: 48, height: 36 } };
const folder = mkdtempSync(join(tmpdir(), 'ramure é '));

const load = (name: string) => readFileSync(join(folder, name));
function save(name: string, text: string) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
}
const attempt = (line: string) =>
  spawnSync(process.execPath, [join(BUILD, 'main.js'), ...line.split(' ')], { cwd: folder, encoding: 'utf8' });
function ramure(line: string): string {
  const { status, stdout, stderr } = attempt(line);
  expect(status, stderr).toBe(0);
  return stdout;
}
const rgbOf = ({ indices, palette }) =>
  [...indices].flatMap((index) => [...palette.subarray(3 * index, 3 * index + 3)]);
const rgbIn = (name: string) => [...PNG.sync.read(load(name)).data].filter((_, at) => at % 4 < 3);

beforeAll(async () => {
  const environments = { ssr: { build: { outDir: BUILD } } };
  const builder = await createBuilder({ configFile: 'vite.package.config.ts', logLevel: 'error', environments });
  await builder.build(builder.environments.ssr);
  save('small.json', JSON.stringify(SMALL));
  save('in/fork.swc', '1 0 0 0 0 0.3 -1\n2 0 0 3 0 0.2 1\n3 0 -2 5 0 0.1 2\n4 0 2 6 1 0.1 2\n');
  save('four.hex', '102030\n406020\n90c060\nf0f0e0\n');
  save('typo.json', '{\n  // warm\n  "sun": { "elevaton": 20 },\n}');
});
afterAll(() => rmSync(folder, { recursive: true }));

it("renders the library's pixels, under every option", () => {
  const settings = '--set sun.azimuth=-70 --set backdrop=plain --set tree.foliage.density.1=.5 --set camera={"zoom":2}';
  ramure(`render small.json -o a.PNG --seed 9 --size 40x30 --palette four.hex ${settings}`);
  const expected = render({
    tree: { ...SMALL.tree, foliage: { density: [3, 0.5, 0] } },
    seed: 9,
    display: { width: 40, height: 30 },
    palette: { colours: ['#102030', '#406020', '#90c060', '#f0f0e0'] },
    sun: { azimuth: -70 },
    backdrop: 'plain',
    camera: { zoom: 2 },
  });
  expect(rgbIn('a.PNG')).toEqual(rgbOf(expected));
});

it('reopens its own picture from another folder, files and all', () => {
  ramure('render in/fork.swc -o out/deep/first.png --size 40');
  ramure('render out/deep/first.png -o second.png');
  expect(rgbIn('second.png')).toEqual(rgbIn('out/deep/first.png'));
  expect(load('out/deep/first.png').includes('"../../in/fork.swc"')).toBe(true);
});

it('analyses a skeleton, and prints a scene that grows its like', () => {
  const expected = { strahler: 2, branchements: 1, terminals: 2, matrix: [[1], [0, 1]] };
  expect(JSON.parse(ramure('analyse in/fork.swc --json'))).toMatchObject(expected);
  const report = ramure('analyse small.json');
  save('like.json', report.slice(report.indexOf('{')));
  expect(JSON.parse(ramure('analyse like.json --json')).strahler).toBe(4);
});

it('lists presets with their kinds', () => {
  const kinds = Object.fromEntries(JSON.parse(ramure('presets --json')).map(({ name, kind }) => [name, kind]));
  expect(kinds).toMatchObject({ oak: 'species', valley: 'landscape', house: 'figure' });
});

it('draws a film on several threads, or in parts, to the same frames', () => {
  const film = animate(SMALL, { frames: 5 });
  ramure('animate small.json -o film.gif --frames 5');
  const pictures = decompressFrames(parseGIF(new Uint8Array(load('film.gif')).buffer), false);
  expect(pictures.map(({ pixels }) => pixels)).toEqual([0, 1, 2, 3, 4].map((index) => [...film.draw(index).indices]));

  ramure('animate small.json -o part/f.png --frames 5 --range 4-');
  expect(readdirSync(join(folder, 'part'))).toEqual(['f-0004.png', 'f-0005.png']);
  expect(rgbIn('part/f-0004.png')).toEqual(rgbOf(film.draw(3)));
});

it('writes a sheet, its shadows, and an atlas that names the sheet', () => {
  ramure('sprites small.json -o sheet/s.png --size 24x32 --directions 2 --padding 0 --shadow');
  const { meta, frames } = JSON.parse(`${load('sheet/s.json')}`);
  expect(meta).toMatchObject({ image: 's.png', size: { w: 48, h: 32 } });
  expect(frames).toHaveLength(2);
  for (const name of ['s', 's-shadow']) expect(PNG.sync.read(load(`sheet/${name}.png`)).width).toBe(48);
});

it('names its output after the scene, but then replaces nothing', () => {
  ramure('render in/fork.swc --size 20');
  expect(attempt('render in/fork.swc --size 30').stderr).toMatch(/fork\.png exists/);
  expect(PNG.sync.read(load('fork.png')).width).toBe(20);
});

it('draws a sheet again over its own atlas, from the scene inside it', () => {
  ramure('sprites small.json -o again/a.png --size 24 --directions 1 --seed 5');
  ramure('sprites again/a.png -o again/b.png --size 24 --directions 1 --seed 6');
  ramure('sprites again/a.png -o again/b.png --size 24 --directions 1');
  expect(rgbIn('again/b.png')).toEqual(rgbIn('again/a.png'));
});

it("warns of a setting that the scene's subject does not read", () => {
  expect(attempt('analyse small.json --set forest.count=9').stderr).toMatch(/forest\.count changes nothing/);
  expect(attempt('analyse small.json --set tree.height=9').stderr).toBe('');
});

it.each([
  ['render oak --sede 3', /Did you mean --seed/],
  ['render oak --set season=0.7', /Did you mean tree\.foliage\.season\?/],
  ['sprites oak -o small.png', /small\.json is not an atlas/],
  ['rendr oak', /Did you mean render/],
  ['render oka -o kept.png', /Did you mean "oak"/],
  ['render typo.json -o kept.png', /typo\.json, line 3: sun\.elevaton: .*Did you mean "elevation"/],
  ['render missing.json -o kept.png', /Cannot read missing\.json: no such file/],
  ['render oak -o kept.png --size 9000x10', /display\.width: expected at most 4096/],
  ['render oak -o kept.png --set seed', /expected key\.path=value/],
  ['render oak -o kept.jpg', /must end in \.png/],
  ['render small.json -o kept.png/a.png', /Cannot write kept\.png\/a\.png/],
  ['export small.json -o kept.png', /needs a landscape/],
  ['animate small.json -o kept.png --motion path', /no "path"/],
  ['animate small.json -o kept.png --frames 3 --range 2-4', /last frame, which is 3/],
  ['sprites small.json -o small.png', /small\.json is an input, and would be replaced/],
])('"%s" says what is wrong, and changes no file', (line, message) => {
  save('kept.png', 'precious');
  const before = readdirSync(folder);
  const { status, stdout, stderr } = attempt(line);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect([status, stdout, `${load('kept.png')}`, readdirSync(folder)]).toEqual([1, '', 'precious', before]);
});

it('resumes a film from one of its frames, but never draws over that frame', () => {
  ramure('render small.json -o reel-0001.png');
  const before = load('reel-0001.png');
  expect(attempt('animate reel-0001.png -o reel.png --frames 2').stderr).toMatch(/reel-0001\.png is an input/);
  expect(ramure('animate reel-0001.png -o reel.png --frames 2 --range 2')).toMatch(/reel-0002\.png/);
  expect(load('reel-0001.png')).toEqual(before);
});
