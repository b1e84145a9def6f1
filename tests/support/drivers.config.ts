import { defineConfig } from 'vitest/config';
import base from '../../vite.config.ts';

const { projects: _, ...shared } = base.test;

const RENDERERS = 'tests/browser/*.test.ts';
const FROM_CHROMIUM = 'tests/viewer/links.firefox.ts';

/** The renderers' tests again, on the drivers that `npm test` leaves out, and Chromium's links in Firefox. */
export default defineConfig({
  test: {
    projects: ['mesa', 'firefox', 'webkit'].map((name) => ({
      plugins: base.plugins,
      test: {
        ...shared,
        name,
        include: name === 'firefox' ? [RENDERERS, FROM_CHROMIUM] : [RENDERERS],
        env: { RAMURE_DRIVER: name },
      },
    })),
  },
});
