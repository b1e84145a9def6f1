// Where rows run, apart from this process: a page, the command line, and a process of their own.
// Each is set up when a row first needs it.
import { execFileSync, execSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Page } from 'puppeteer';
import { DRIVER, installDriver } from '../support/drivers.ts';
import { call, startSite } from '../support/site.ts';
import type { Cost } from './alone.ts';
import { type Measure, once, time } from './measure.ts';

export const cleanUps: (() => unknown)[] = [];

export async function closeAll(): Promise<void> {
  for (const cleanUp of cleanUps) await cleanUp();
}

const site = once(async () => {
  await installDriver(DRIVER);
  const started = await startSite({ optimizeDeps: { entries: ['tests/bench/*.page.ts'] } });
  cleanUps.push(started.close);
  return started;
});

export const built = once(() => execSync('npm run build', { stdio: 'pipe', encoding: 'utf8' }));

const scratch = once(() => {
  const folder = mkdtempSync(join(tmpdir(), 'ramure-bench-'));
  cleanUps.push(() => rmSync(folder, { recursive: true }));
  return folder;
});

/** Waits, for ten seconds at most, until the cores are idle. An emulated GPU takes five to compile what draws a new page. */
export async function quiet(): Promise<void> {
  const busy = () => cpus().reduce((sum, { times }) => sum + times.user + times.sys, 0);
  for (let tries = 0; tries < 40; tries++) {
    const before = busy();
    await setTimeout(250);
    if (busy() - before < 50) return;
  }
}

/** Uses a fresh page. `first` runs in it before any script of its own. */
export async function withPage<T>(
  path: string | undefined,
  use: (page: Page) => Promise<T>,
  first = () => {},
): Promise<T> {
  const { open, errors } = await site();
  const page = await open(path, async (page) => {
    await page.setViewport({ width: 1440, height: 900 });
    // A picture that cycles its colours on the stage would share the cores with the frames that are timed.
    await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
    await page.evaluateOnNewDocument(first);
  });
  await quiet();
  const result = await use(page);
  await page.close();
  if (errors.length) throw new Error(`The page failed: ${errors.join('\n')}`);
  return result;
}

/** Runs an export of `ours.page.ts` or `peers.page.ts` in a fresh page. */
export const inPage = (module: 'ours' | 'peers', name: string, ...args: unknown[]): Promise<Measure> =>
  withPage(undefined, (page) => call(page, `/tests/bench/${module}.page.ts`, name, ...args));

/** Times `ramure` as a whole process. It writes `output` in a scratch folder. */
export function command(words: string, output: string, runs = 3): Promise<Measure> {
  built();
  const program = JSON.parse(readFileSync('package.json', 'utf8')).bin.ramure;
  const path = join(scratch(), output);
  const work = () => {
    execFileSync(process.execPath, [program, ...words.split(' '), '-o', path], { stdio: 'pipe' });
    return readFileSync(path);
  };
  return time(work, { warmUps: 0, runs });
}

/** Builds and draws a scene in a process that does nothing else, so that its memory can be told. */
export function alone(scene: object): Cost {
  // On Linux a process's peak memory starts from its parent's size, so a small one stands between.
  const relay = "child_process.execFileSync(process.execPath, process.argv.slice(1), { stdio: 'inherit' })";
  const words = ['-e', relay, 'tests/bench/dist/alone.js', JSON.stringify(scene)];
  return JSON.parse(execFileSync(process.execPath, words, { encoding: 'utf8' }));
}
