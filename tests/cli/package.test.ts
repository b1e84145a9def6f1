// What a user gets: the packed tarball, installed in an empty folder, and the examples in the README and the docs.
import { exec, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { PNG } from 'pngjs';
import { build, preview } from 'vite';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { render } from '../../src/index.ts';
import { useBrowser } from '../support/browser.ts';
import { drag, FORK, field, isVisible, linked, ready, reload, shownDigest, type } from '../viewer/support.ts';

const site = useBrowser();
const folder = mkdtempSync(join(tmpdir(), 'ramure-user-'));
const save = (name: string, text: string) => writeFileSync(join(folder, name), text);
const pngIn = (name: string) => PNG.sync.read(readFileSync(join(folder, name)));
const run = (line: string, cwd = folder) =>
  promisify(exec)(line, { cwd, env: { ...process.env, NODE_ENV: undefined } });

function examples(page: string, language: string): string[] {
  const blocks = readFileSync(page, 'utf8').matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'));
  return [...blocks].map(([, code]) => code);
}
const scripts = ['README.md', 'docs/library.md', 'docs/recipes.md'].flatMap((page) => examples(page, 'js'));
const isForPages = (code: string) => code.includes('document.');

beforeAll(async () => {
  // Packing builds. A bare copy keeps that out of the checkout, and is what an install from a git URL starts with.
  const copy = mkdtempSync(join(tmpdir(), 'ramure-source-'));
  const isSource = (path: string) => !['.git', 'node_modules', 'dist', 'tests'].includes(basename(path));
  cpSync('.', copy, { recursive: true, filter: isSource });
  await run(`npm pack --prefer-offline --pack-destination "${folder}"`, copy).finally(() =>
    rmSync(copy, { recursive: true }),
  );
  const [tarball] = readdirSync(folder);
  save('package.json', '{ "type": "module" }');
  await run(`npm install --prefer-offline --no-audit --no-fund ./${tarball} three@0.188`);
}, 300_000);
afterAll(() => rmSync(folder, { recursive: true }));

it("runs the README's commands", async () => {
  const lines = examples('README.md', 'sh').flatMap((block) => block.match(/^npx ramure (?!view).*/gm) ?? []);
  expect(lines.length).toBeGreaterThan(4);
  await Promise.all(lines.map((line) => run(line)));
  expect(readdirSync(folder)).toEqual(
    expect.arrayContaining(lines.flatMap((line) => /-o (\S+)/.exec(line)?.[1] ?? [])),
  );
  expect(pngIn('oak.png')).toMatchObject({ width: 1024, height: 768, colorType: 3 });
});

it("runs the library's examples in bare Node", async () => {
  for (const [place, code] of scripts.filter((script) => !isForPages(script)).entries())
    save(`example-${place}.js`, code);
  const imports = readdirSync(folder).filter((name) => name.startsWith('example-'));
  save('examples.js', imports.map((name) => `await import('./${name}');`).join('\n'));
  expect((await run('node examples.js')).stdout).toContain('Did you mean "oak"?');
  expect(pngIn('maple.png')).toMatchObject({ width: 640, height: 480 });
});

it('gives TypeScript its types, and editors the schema', async () => {
  save(
    'typed.ts',
    `import { encodePng, open, render } from 'ramure';
    import { mount } from 'ramure/webgl2';
    export const indices: Uint8Array = render({ extends: 'oak', tree: { foliage: { season: 0.7 } } }).indices;
    render({ $schema: 'scene.schema.json', extends: 'oak', lineup: null, tree: { height: null, foliage: null } });
    export const opened = open('a.swc', async (name) => (await fetch(name)).arrayBuffer());
    export const file = new Blob([encodePng(render('oak'))]);
    // @ts-expect-error
    render({ tree: { foliage: { season: 'autumn' } } });
    // @ts-expect-error
    mount(new OffscreenCanvas(1, 1), 'oak').draw({ azimut: 1 });`,
  );
  await run(
    `node "${join(process.cwd(), 'node_modules/typescript/bin/tsc')}" --noEmit --strict --module nodenext typed.ts`,
  );
  const { stdout } = await run(`node -p "require('ramure/scene.schema.json').properties.seed.type"`);
  expect(stdout.trim()).toBe('integer');
});

it("credits the libraries in the viewer, its workers' included", () => {
  const notices = readFileSync(join(folder, 'node_modules/ramure/dist/viewer/licences.md'), 'utf8');
  for (const library of ['@codemirror/view', 'idb-keyval', 'culori', 'omggif', '@gltf-transform/core', 'geotiff'])
    expect(notices).toContain(`## ${library} `);
});

it("bundles for a browser, and draws the README's canvas", async () => {
  const report = `import { render } from 'ramure';
    const software = render({ extends: 'cherry', display: { width: 480, height: 360 } }).indices;
    window.agreement = view.read().indices.filter((index, pixel) => index === software[pixel]).length / software.length;`;
  save(
    'index.html',
    `<link rel="icon" href="data:,"><canvas></canvas><script type="module">${scripts.find(isForPages)}${report}</script>`,
  );
  await build({ root: folder, configFile: false, logLevel: 'error' });
  const server = await preview({ root: folder, configFile: false, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());
  const page = await site.open(server.resolvedUrls.local[0]);
  expect(await page.evaluate('agreement')).toBeGreaterThan(0.999);
  await page.close();
});

describe('ramure view', () => {
  const scene = (seed: number) => ({ seed, tree: { topology: { order: 4 } }, display: { width: 64, height: 48 } });
  const soon = (check) => vi.waitFor(check, { timeout: 30_000, interval: 100 });
  let address: string;

  async function serve(...args: string[]) {
    const server = spawn(process.execPath, ['node_modules/ramure/dist/cli/main.js', 'view', ...args], { cwd: folder });
    const ended = once(server, 'exit');
    const [url] = /http:\S+/.exec((await once(server.stdout, 'data'))[0]);
    return { url, stop: async () => server.kill() && ended };
  }

  beforeAll(async () => {
    save('live.json', JSON.stringify(scene(1)));
    const { url, stop } = await serve('live.json');
    address = url;
    return stop;
  });

  it('listens on loopback, and serves only the viewer and the scene, under its own name', async () => {
    const status = async (path: string, headers = {}) => {
      const [response] = await once(get(address, { path, headers }), 'response');
      return response.resume().statusCode;
    };
    expect(new URL(address).hostname).toBe('127.0.0.1');
    expect(await Promise.all(['/', '/live/file?name=live.json'].map((path) => status(path)))).toEqual([200, 200]);
    const others = ['/package.json', '/../cli/main.js', '/%2e%2e/cli/main.js', '/live/file?name=package.json'];
    expect(await Promise.all(others.map((path) => status(path)))).toEqual([404, 404, 404, 404]);
    expect(await status('/', { host: 'elsewhere.example' })).toBe(403);
  });

  it('follows the file, and keeps the scene through a bad edit', async () => {
    const page = await site.open(address);
    const shown = async () =>
      Uint8Array.from(await page.evaluate("ramure.capture('software').then(({ indices }) => [...indices])"));
    const showsSeed = (seed: number) =>
      soon(async () => expect((await shown()).join()).toBe(render(scene(seed)).indices.join()));
    await showsSeed(1);
    save('live.json', JSON.stringify(scene(22)));
    await showsSeed(22);
    save('live.json', '{ "sede": 3 }');
    await soon(async () => expect(await page.evaluate('document.body.innerText')).toContain('live.json, line 1: sede'));
    await showsSeed(22);
    await page.close();
  });

  it('keeps the viewpoint through a save, reloads a scene that names a file, and notices the server stop', async () => {
    const traced = (elevation: number) => ({ ...scene(1), tree: { file: 'fork.swc' }, sun: { elevation } });
    save('fork.swc', FORK);
    save('traced.json', JSON.stringify(traced(40)));
    const server = await serve('traced.json');
    onTestFinished(server.stop);
    const page = await site.open(server.url, (page) =>
      page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]),
    );
    await ready(page);
    await drag(page, '#stage', [0.5, 0.5], [0.3, 0.5]);
    const shownScene = async () => (await linked(page)).scene;
    await soon(async () => expect((await shownScene()).camera.azimuth).toBeGreaterThan(40));
    await type(page, field('seed'), '2');
    await soon(async () => expect((await shownScene()).seed).toBe(2));
    const { camera } = await shownScene();

    // What was changed in the page stays until the file is saved again.
    const pixels = await shownDigest(page);
    await reload(page);
    expect(await shownDigest(page)).toBe(pixels);
    save('traced.json', JSON.stringify(traced(10)));
    await soon(async () => expect(await shownScene()).toMatchObject({ seed: 1, sun: { elevation: 10 }, camera }));

    await server.stop();
    await page.waitForSelector('#disconnected', { visible: true });
    save('traced.json', JSON.stringify(traced(70)));
    onTestFinished((await serve('traced.json', '--port', new URL(server.url).port)).stop);
    await soon(async () => expect(await shownScene()).toMatchObject({ sun: { elevation: 70 }, camera }));
    expect(await isVisible(page, '#disconnected')).toBe(false);
    await page.close();
    expect(site.errors.splice(0).filter((error) => !error.includes('Failed to load'))).toEqual([]);
  });
});
