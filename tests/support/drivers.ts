// The WebGL2 drivers that the tests run on: where their browsers are, how to install them and how to start them.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { LaunchOptions } from 'puppeteer';

export type Driver = 'swiftshader' | 'mesa' | 'firefox' | 'webkit';

/** The driver that this run uses. `npm run test:drivers` sets the variable. */
export const DRIVER = (process.env.RAMURE_DRIVER ?? 'swiftshader') as Driver;

const IS_ROOT = process.getuid?.() === 0;
const CHROMIUM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const CHROMIUM_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ...[process.env.PROGRAMFILES, process.env['PROGRAMFILES(X86)'], process.env.LOCALAPPDATA]
    .filter((folder) => folder !== undefined)
    .map((folder) => join(folder, 'Google/Chrome/Application/chrome.exe')),
];
const CHROMIUM_FLAGS = ['--disable-quic', '--disable-component-update', ...(IS_ROOT ? ['--no-sandbox'] : [])];
/** Composing pages on an emulated GPU would take a fifth of the viewer tests' time. The benchmark still pays for it. */
const COMPOSITING = process.env.VITEST ? ['--disable-gpu-compositing'] : [];
const MESA_PACKAGES = ['libegl1', 'libegl-mesa0', 'libgles2', 'libgl1', 'libgl1-mesa-dri', 'xvfb'];
/** WebKit's window has SVG icons. */
const BROWSER_PACKAGES = { mesa: [], firefox: ['firefox-esr'], webkit: ['webkit2gtk-driver', 'librsvg2-common'] };

/** Installs whatever a driver lacks, or fails with the command that would. */
export async function installDriver(driver: Driver): Promise<void> {
  if (driver !== 'swiftshader') {
    if (!onPath('dpkg-query'))
      throw new Error('Mesa, Firefox and WebKit are tested with the packages of Debian or Ubuntu.');
    const packages = [...MESA_PACKAGES, ...BROWSER_PACKAGES[driver]];
    const installed = execFileSync('dpkg-query', ['-Wf', `$\{Package} $\{db:Status-Status}\n`], { encoding: 'utf8' });
    const missing = packages.filter((name) => !installed.split('\n').includes(`${name} installed`));
    if (missing.length) installPackages(missing);
  }
  if (driver === 'firefox' || driver === 'webkit' || (await findChromium())) return;
  if (IS_ROOT && onPath('apt-get')) installPackages(['chromium']);
  else run('npx puppeteer browsers install chrome');
}

/** For the browsers that Puppeteer drives. webkit.ts starts the other. */
export async function launchOptions(driver: Driver): Promise<LaunchOptions> {
  switch (driver) {
    case 'swiftshader':
      return {
        executablePath: await findChromium(),
        args: [...CHROMIUM_FLAGS, '--use-angle=swiftshader', '--enable-unsafe-swiftshader', ...COMPOSITING],
      };
    case 'mesa':
      // On desktop OpenGL, unlike on OpenGL ES, Chromium offers WEBGL_provoking_vertex.
      return {
        executablePath: await findChromium(),
        args: [...CHROMIUM_FLAGS, '--use-gl=angle', '--use-angle=gl', '--ignore-gpu-blocklist', '--enable-gpu'],
      };
    case 'firefox':
      // Headless Firefox has no WebGL2 on Mesa, so it gets a window on a virtual display.
      return {
        browser: 'firefox',
        executablePath: onPath('firefox-esr'),
        headless: false,
        // With reduced motion, a picture's colours hold still while a test reads them.
        extraPrefsFirefox: { 'webgl.force-enabled': true, 'ui.prefersReducedMotion': 1 },
      };
    default:
      throw new Error(`RAMURE_DRIVER is "${driver}": expected swiftshader, mesa, firefox or webkit.`);
  }
}

async function findChromium(): Promise<string | undefined> {
  const named = process.env.PUPPETEER_EXECUTABLE_PATH;
  if (named && !existsSync(named)) throw new Error(`PUPPETEER_EXECUTABLE_PATH names ${named}, which does not exist.`);
  const found = named || CHROMIUM_NAMES.map(onPath).find(Boolean) || CHROMIUM_PLACES.find(existsSync);
  if (found) return found;
  const { executablePath } = await import('puppeteer');
  return [executablePath()].find(existsSync);
}

function onPath(program: string): string | undefined {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
}

function installPackages(names: string[]): void {
  const install = `apt-get install -y --no-install-recommends ${names.join(' ')}`;
  if (!IS_ROOT) throw new Error(`The tests need more packages. Run: sudo ${install}`);
  run(`apt-get update && DEBIAN_FRONTEND=noninteractive ${install}`);
}

function run(command: string): void {
  try {
    execFileSync(command, { shell: true, stdio: 'inherit' });
  } catch {
    throw new Error(`The tests need a browser, and could not install it. Run: ${command}`);
  }
}
