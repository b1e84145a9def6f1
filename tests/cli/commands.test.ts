import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  copyFileSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  watch,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { decompressFrames, parseGIF } from 'gifuct-js';
import { PNG } from 'pngjs';
import { createBuilder } from 'vite';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { sidecarWarning } from '../../src/cli/sidecars.ts';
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

it('keeps the folders of outside files out of a picture, and says which file to put beside it', () => {
  expect(attempt('render in/fork.swc -o out/deep/first.png --size 40').stderr).toMatch(
    /copy of in\/fork\.swc beside it/,
  );
  expect(`${load('out/deep/first.png')}`).toContain('"file":"fork.swc"');
  expect(attempt('render out/deep/first.png -o second.png').stderr).toMatch(/Put fork\.swc beside the picture/);
  save('out/deep/fork.swc', `${load('in/fork.swc')}`);
  ramure('render out/deep/first.png -o second.png');
  expect(rgbIn('second.png')).toEqual(rgbIn('out/deep/first.png'));
  expect(`${load('second.png')}`).toContain('"file":"out/deep/fork.swc"');
});

it('keeps whole paths in a scene file, which must go on finding its files', () => {
  ramure('export in/fork.swc -o out/deep/fork.json');
  expect(JSON.parse(load('out/deep/fork.json')).tree.file).toBe('../../in/fork.swc');
});

it('never lets a picture name itself as its heightmap', () => {
  ramure('export island -o maps/isle.png --side 33 --set relief.facets=2000');
  expect(attempt('render maps/isle.png -o art/isle.png --size 20 --set relief.facets=2000').stderr).toMatch(
    /named isle-2\.png/,
  );
});

it('scales a skeleton to a height that is given, in any order, and to none that is inherited', () => {
  const height = (line: string) => JSON.parse(ramure(`analyse ${line} --json`)).height;
  expect(height('in/fork.swc --set tree.height=3')).toBe(3);
  expect(height('oak --set tree.height=3 --set tree.file=in/fork.swc')).toBe(3);
  expect(height('oak --set tree.file=in/fork.swc')).toBe(6);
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

it('writes what goes beside an output, again over its own files, and never over another', () => {
  const sheet =
    'sprites small.json small.json -o game/t.png --pixels-per-metre 1 --directions 1 --sway 2 --tiled --godot';
  ramure(sheet);
  ramure(sheet);
  ramure('export small.json -o game/elm.glb --lods 400,200');
  expect(readdirSync(join(folder, 'game'))).toEqual(['elm.glb', 't.json', 't.png', 't.tres', 't.tsj']);
  expect(load('game/elm.glb').toString('latin1')).toContain('"elm_LOD2"');
  save('game/t.tres', 'mine');
  expect(attempt(sheet).stderr).toMatch(/t\.tres is not a file that this command wrote/);
});

it('keeps layers beside their picture, removes those of a longer run, and spares a picture of the same name', () => {
  save(
    'land.json',
    '{ "subject": "landscape", "relief": { "facets": 2000 }, "forest": { "count": 0 }, "shadows": { "size": 64 } }',
  );
  ramure('render land.json -o ./deep/v.png --size 40 --layers 3');
  ramure('render land.json -o ./deep/v.png --size 40 --layers 2');
  ramure('export land.json -o ./deep/h --format r16 --side 33 --maps');
  expect(readdirSync(join(folder, 'deep'))).toEqual(expect.arrayContaining(['h-water.png', 'v-2.png']));
  expect(readdirSync(join(folder, 'deep'))).not.toContain('v-3.png');
  ramure('render small.json -o deep/v-2.png');
  expect(attempt('render land.json -o deep/v.png --size 40 --layers 2').stderr).toMatch(/v-2\.png is not a file/);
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
  save('forest.json', '{\n  "extends": "small.json",\n  "forest": { "count": 9 }\n}');
  expect(attempt('analyse forest.json').stderr).toMatch(
    /^warning: forest\.json, line 3: forest\.count changes nothing/,
  );
  expect(attempt('analyse small.json --set tree.height=9').stderr).toBe('');
});

it.each([
  ['render oak --sede 3', /Did you mean --seed/],
  ['render oak --set tumble=0.7', /Did you mean tree\.foliage\.tumble\?/],
  ['sprites oak -o small.png', /small\.json is not a file that this command wrote/],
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
  ['export small.json -o -', /--format/],
  ['sprites small.json -o -', /two files/],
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

it("replaces an unnamed shadow sheet or frame only if it is Ramure's", () => {
  for (const name of ['own/s-shadow.png', 'own/f-0002.png']) save(name, 'precious');
  const sheet = 'sprites small.json -o own/s.png --size 16 --directions 1';
  expect(attempt(`${sheet} --shadow`).stderr).toMatch(/s-shadow\.png is not a file that this command wrote/);
  expect(attempt('animate small.json -o own/f.png --frames 2').stderr).toMatch(
    /f-0002\.png is not a file that this command wrote/,
  );
  expect(readdirSync(join(folder, 'own'))).toEqual(['f-0002.png', 's-shadow.png']);
  ramure(sheet);
  expect(`${load('own/s-shadow.png')}${load('own/f-0002.png')}`).toBe('preciousprecious');
  rmSync(join(folder, 'own/s-shadow.png'));
  for (let again = 0; again < 2; again++) ramure(`${sheet} --shadow`);
});

it('leaves one film in a folder, resumes it, and removes nothing that is not a frame', () => {
  const listed = () => readdirSync(join(folder, 'reel')).map((name) => Number(name.slice(2, -4)));
  ramure('animate small.json -o reel/f.png --frames 6');
  ramure('render small.json -o reel/f-2024.png');
  const { stdout, stderr } = attempt('animate small.json -o reel/f.png --frames 3 --range 1-2');
  expect(stdout).toMatch(/removed 3 frames/);
  expect(stderr).toMatch(/not part of it: reel\/f-0003\.png and 1 other/);
  expect(attempt('animate small.json -o reel/f.png --frames 3 --range 3-').stderr).toMatch(
    /not part of it: reel\/f-2024\.png\./,
  );
  copyFileSync(join(folder, 'reel/f-0003.png'), join(folder, 'reel/f-2026.png'));
  ramure('animate small.json -o reel/f.png --frames 3 --range 1');
  expect(listed()).toEqual([1, 2, 3, 2024, 2026]);
  expect(rgbIn('reel/f-0002.png')).toEqual(rgbOf(animate(SMALL, { frames: 3 }).draw(1)));
});

it('names the sidecars that would change a grid, and the command that folds them in', async () => {
  const sidecars = {
    'a.tfw': '',
    'a.prj': '',
    'a.tif.msk': '',
    'a.tif.aux.xml': '<Metadata/>',
    'b.tif.aux.xml': '<SRS>',
  };
  for (const [name, text] of Object.entries(sidecars)) save(`gis/${name}`, text);
  const warning = (name: string, grid = {}) => sidecarWarning(join(folder, 'gis', name), grid);
  const placed = { cell: [1, 1], latitude: 45 };
  expect(await warning('a.tif')).toMatch(/a\.tfw and .*a\.prj and .*a\.tif\.msk are not read.*gdal_translate .*-a_srs/);
  expect(await warning('a.tif', placed)).not.toMatch(/tfw|prj|aux/);
  expect(await warning('b.tif', placed)).toMatch(/b\.tif\.aux\.xml is not read/);
  expect(await warning('c.tif')).toBeUndefined();
});

it('writes to standard output, and its summary elsewhere', () => {
  const piped = (line: string) =>
    execFileSync(process.execPath, [join(BUILD, 'main.js'), ...line.split(' ')], { cwd: folder, stdio: 'pipe' });
  ramure('render small.json -o filed.png');
  expect(piped('render small.json -o -')).toEqual(load('filed.png'));
  expect(`${piped('render in/fork.swc -o - --size 8')}`).toContain('"file":"fork.swc"');
  expect(JSON.parse(piped('export small.json -o - --format json')).display).toEqual(SMALL.display);
  expect(parseGIF(new Uint8Array(piped('animate small.json -o - --frames 2')).buffer).lsd.width).toBe(48);
  expect(existsSync(join(folder, '-'))).toBe(false);
});

// Windows has no modes, pipes in folders or signals, and lets few users make links.
describe.skipIf(process.platform === 'win32')('on a POSIX system', () => {
  const at = (name: string) => join(folder, name);
  const start = (line: string) =>
    spawn(process.execPath, [join(BUILD, 'main.js'), ...line.split(' ')], { cwd: folder });

  it('knows an input under any of its names', () => {
    save('real/a.json', '{ "seed": 5 }');
    symlinkSync('real', at('link'));
    symlinkSync('real/a.json', at('soft.json'));
    linkSync(at('real/a.json'), at('hard.json'));
    for (const output of ['link/a.json', 'soft.json', 'hard.json'])
      expect(attempt(`export real/a.json -o ${output}`).stderr).toMatch(/real\/a\.json is an input/);
    expect(`${load('real/a.json')}`).toBe('{ "seed": 5 }');
  });

  it('names files from where an output really lies, and finds them from either spelling', () => {
    mkdirSync(at('far/a/b'), { recursive: true });
    symlinkSync('far/a/b', at('near'));
    symlinkSync('far/posted.png', at('posted.png'));
    ramure('render in/fork.swc -o posted.png --size 8');
    expect(`${load('far/posted.png')}`).toContain('"file":"fork.swc"');
    ramure('export in/fork.swc -o near/s.json');
    expect(JSON.parse(load('near/s.json')).tree.file).toBe('../../../in/fork.swc');
    expect(ramure('export near/s.json -o - --format json')).toContain('"file": "in/fork.swc"');
  });

  it("writes through a link, even a dangling one, and keeps the file's mode", () => {
    mkdirSync(at('target'));
    symlinkSync('target/new.json', at('pointer.json'));
    ramure('export small.json -o pointer.json --seed 1');
    chmodSync(at('target/new.json'), 0o640);
    ramure('export small.json -o pointer.json --seed 2');
    expect(lstatSync(at('pointer.json')).isSymbolicLink()).toBe(true);
    expect([JSON.parse(load('target/new.json')).seed, statSync(at('target/new.json')).mode & 0o777]).toEqual([
      2, 0o640,
    ]);
  });

  it('writes into a pipe', async () => {
    execFileSync('mkfifo', [at('pipe.json')]);
    const exited = once(start('export small.json -o pipe.json --seed 4'), 'exit');
    expect(JSON.parse(`${execFileSync('cat', [at('pipe.json')], { timeout: 60_000 })}`).seed).toBe(4);
    expect([await exited, lstatSync(at('pipe.json')).isFIFO()]).toEqual([[0, null], true]);
  });

  it('leaves the old file, and no draft, when only part of the new one may be written', () => {
    save('full/a.json', 'precious');
    const line = ['-c', 'ulimit -f 1; exec "$@"', 'sh', process.execPath, join(BUILD, 'main.js')];
    const { status } = spawnSync('sh', [...line, 'export', 'oak', '-o', 'full/a.json'], {
      cwd: folder,
      encoding: 'utf8',
    });
    expect(status).not.toBe(0);
    expect([readdirSync(at('full')), `${load('full/a.json')}`]).toEqual([['a.json'], 'precious']);
  });

  it('leaves no draft after Ctrl-C', async () => {
    mkdirSync(at('stopped'));
    const command = start('export oak -o stopped/oak.glb');
    const watcher = watch(at('stopped')).once('change', () => command.kill('SIGINT'));
    await once(command, 'exit');
    watcher.close();
    expect(readdirSync(at('stopped')).filter((name) => name !== 'oak.glb')).toEqual([]);
  });

  it.runIf(process.platform === 'linux')("says so when the output's folder cannot be made", () => {
    expect(attempt('export small.json -o /proc/none/a.json').stderr).toMatch(/Cannot write \/proc\/none\/a\.json/);
  });
});
