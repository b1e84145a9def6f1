// Measurements of the built viewer, as a visitor gets it.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Page } from 'puppeteer';
import { type Plugin, preview } from 'vite';
import { type Measure, once, time } from './measure.ts';
import { built, cleanUps, quiet, withPage } from './places.ts';

/** Every script that has been asked for, by a page or by its workers, and when. */
const requests: { path: string; at: number }[] = [];

const viewerUrl = once(async () => {
  built();
  const logScripts: Plugin = {
    name: 'log-scripts',
    configurePreviewServer({ middlewares }) {
      middlewares.use(({ url }, _, next) => {
        if (url?.endsWith('.js')) requests.push({ path: url, at: Date.now() });
        next();
      });
    },
  };
  const server = await preview({ plugins: [logScripts], preview: { host: '127.0.0.1', port: 0, open: false } });
  cleanUps.push(() => server.close());
  return server.resolvedUrls?.local[0];
});

/** From handing the viewer a new seed until it has the tree on screen. */
export async function reseed(view: string): Promise<Measure> {
  return withPage(`${await viewerUrl()}?scene=oak&view=${view}`, (page) => {
    const load = async (run: number) => {
      await page.evaluate((seed) => window.ramure.load({ extends: 'oak', seed }), run + 2);
    };
    return time(load, { warmUps: 15, runs: 15 });
  });
}

/** A frame of an orbit, as a script on the page gets it: the mean of the medians at three seeds. */
export async function captured(preset: string, renderer: string): Promise<Measure> {
  const medians: number[] = [];
  await withPage(`${await viewerUrl()}?view=${renderer}`, async (page) => {
    for (const seed of [101, 102, 103]) {
      await page.evaluate((scene) => window.ramure.load(scene), { extends: preset, seed });
      await quiet();
      medians.push(await page.evaluate(orbit, renderer, renderer === 'software' ? 14 : 2));
    }
  });
  return { value: medians.reduce((sum, own) => sum + own) / medians.length, note: medians.map(Math.round).join(', ') };
}

/** Runs in the page. */
async function orbit(renderer: string, warmUps: number): Promise<number> {
  const times = [];
  for (let run = 0; run < warmUps + 7; run++) {
    const start = performance.now();
    await window.ramure.capture(renderer, { azimuth: 3 * run });
    if (run >= warmUps) times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[3];
}

export async function scriptsBeforeFirstPicture(): Promise<Measure> {
  const url = await viewerUrl();
  requests.length = 0;
  // The stage gets its `data-view` with its first picture.
  const watch = () => {
    const note = () => Object.assign(window, { firstPicture: Math.min(window.firstPicture ?? Infinity, Date.now()) });
    new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ['data-view'] });
  };
  const firstPicture = async (page: Page) => (await page.waitForFunction('window.firstPicture')).jsonValue();
  const shown = Number(await withPage(url, firstPicture, watch));
  const paths = [...new Set(requests.filter(({ at }) => at < shown).map(({ path }) => path))];
  const sizes = paths.map((path) => gzipSync(readFileSync(join('dist/viewer', path))).length / 1000);
  const parts = paths.map((path, i) => `${basename(path).split('-')[0]} ${Math.round(sizes[i])}`);
  return { value: sizes.reduce((a, b) => a + b), note: parts.join(' + ') };
}
