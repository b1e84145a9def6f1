import { defineConfig } from 'vitest/config';
import base from '../../vite.config.ts';

const { projects: _, ...shared } = base.test;

/** The agreement tests again, on the drivers that `npm test` leaves out. */
export default defineConfig({
  test: {
    projects: ['mesa', 'firefox'].map((name) => ({
      plugins: base.plugins,
      test: { ...shared, name, include: ['tests/browser/agreement*.test.ts'], env: { RAMURE_DRIVER: name } },
    })),
  },
});
