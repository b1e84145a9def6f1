import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import puppeteer, { type Browser, type Page } from 'puppeteer';
import { createServer, type InlineConfig } from 'vite';
import { DRIVER, launchOptions } from './drivers.ts';
import { launchWebKit } from './webkit.ts';

export interface Site {
  /** Where vite serves the project, ending in a slash. */
  url: string;
  browser: Browser;
  /** What the pages have logged as errors or thrown. A test that expects some takes them out: `errors.splice(0)`. */
  errors: string[];
  /** Opens a path of the project, or a full URL, in a new tab. `prepare` runs before the page loads. */
  open(path?: string, prepare?: (page: Page) => Promise<unknown>): Promise<Page>;
  close(): Promise<void>;
}

/** Serves the project on loopback, and starts a browser on this run's driver. */
export async function startSite(config: InlineConfig = {}): Promise<Site> {
  const display = DRIVER === 'swiftshader' ? undefined : await virtualDisplay();
  const env = { ...process.env, DISPLAY: display?.name, ...(display && { LIBGL_ALWAYS_SOFTWARE: '1' }) };
  const browser =
    DRIVER === 'webkit' ? await launchWebKit(env) : await puppeteer.launch({ ...(await launchOptions(DRIVER)), env });
  // Servers that share a cache of dependencies rewrite it under each other's pages.
  const cacheDir = await mkdtemp(join(tmpdir(), 'ramure-vite-'));
  const server = await createServer({
    ...config,
    cacheDir,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, open: false, hmr: false, watch: null },
  });
  await server.listen();
  const url = server.resolvedUrls?.local[0] as string;
  const errors: string[] = [];
  return {
    url,
    browser,
    errors,
    async open(path = 'tests/support/blank.html', prepare = undefined) {
      const page = await browser.newPage();
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      page.on('pageerror', (error) => errors.push(String(error)));
      await prepare?.(page);
      await page.goto(new URL(path, url).href);
      return page;
    },
    async close() {
      await browser.close();
      display?.server.kill();
      await server.close();
      await rm(cacheDir, { recursive: true, force: true });
    },
  };
}

/** Calls an export of one of the project's modules inside a page. Arguments and result travel as JSON. */
export async function call<Result>(page: Page, module: string, name: string, ...args: unknown[]): Promise<Result> {
  // As text, because vitest would rewrite an `import()` in a function.
  const source = `import(${JSON.stringify(module)}).then((module) => module.${name}(...${JSON.stringify(args)}))`;
  const json = await page.evaluate(`${source}.then((result) => JSON.stringify(result ?? null))`);
  return JSON.parse(json as string);
}

async function virtualDisplay() {
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x1024x24', '-nolisten', 'tcp']);
  const [number] = await once(server.stdout, 'data');
  return { server, name: `:${String(number).trim()}` };
}
