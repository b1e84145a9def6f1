import glsl from 'vite-plugin-glsl';
import { defineConfig } from 'vitest/config';
import { minified } from './.ci/bundling.ts';
import { licences } from './.ci/licences.ts';

const notices = licences('licences.md');

export default defineConfig({
  plugins: [glsl({ removeDuplicatedImports: true }), notices.page],
  base: './',
  preview: { port: 5173 },
  // glTF-Transform names Node's modules in a class that the viewer does not use.
  worker: { format: 'es', plugins: () => [notices.worker], rolldownOptions: { external: /^node:/, output: minified } },
  build: { outDir: 'dist/viewer', rolldownOptions: { output: minified } },
  // A dependency that vite first meets in a worker or a lazy import would make it reload the page.
  optimizeDeps: { entries: ['src/**/*.ts', '!src/cli/**'] },
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: 'tests/support/install.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
