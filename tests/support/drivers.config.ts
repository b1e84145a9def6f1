import { defineConfig } from 'vitest/config';
import base from '../../vite.config.ts';

const { projects: _, ...shared } = base.test;

/** The renderers' tests again, on the drivers that `npm test` leaves out. */
export default defineConfig({
  test: {
    projects: ['mesa', 'firefox', 'webkit'].map((name) => ({
      plugins: base.plugins,
      test: { ...shared, name, include: ['tests/browser/*.test.ts'], env: { RAMURE_DRIVER: name } },
    })),
  },
});
