import glsl from 'vite-plugin-glsl';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { compressedEntry, minified } from './.ci/bundling.ts';
import { licences } from './.ci/licences.ts';
import { plainExports } from './.ci/plain-exports.ts';

const notices = licences('licences.md');
/** These measure the peak memory of their process. The others share one, and so share its compiled code. */
const ALONE = ['tests/build/memory.test.ts'];
const WITH_BROWSER = ['tests/browser/*.test.ts', 'tests/viewer/viewer.test.ts', 'tests/cli/package.test.ts'];

/** The viewer's tests take longest, though their file is the smallest, so they must not be the last to start. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isLongest = ({ moduleId }: TestSpecification) => Number(moduleId.endsWith('viewer.test.ts'));
    return (await super.sort(files)).sort((a, b) => isLongest(b) - isLongest(a));
  }
}

export default defineConfig({
  plugins: [glsl({ removeDuplicatedImports: true }), notices.page, plainExports],
  base: './',
  preview: { port: 5173 },
  // glTF-Transform names Node's modules in a class that the viewer does not use.
  worker: { format: 'es', plugins: () => [notices.worker], rolldownOptions: { external: /^node:/, output: minified } },
  build: {
    outDir: 'dist/viewer',
    modulePreload: { polyfill: false },
    rolldownOptions: { output: minified, plugins: [compressedEntry] },
  },
  // A dependency that vite first meets in a worker or a lazy import would make it reload the page.
  optimizeDeps: { entries: ['src/**/*.ts', '!src/cli/**'] },
  test: {
    globalSetup: 'tests/support/install.ts',
    sequence: { sequencer: LongestFirst },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // A browser nearly keeps every core busy by itself, so the tests that drive one come after the others, two at a time.
    projects: [
      { extends: true, test: { name: 'alone', include: ALONE, maxWorkers: '100%' } },
      {
        extends: true,
        test: {
          name: 'node',
          exclude: [...WITH_BROWSER, ...ALONE],
          include: ['tests/**/*.test.ts'],
          maxWorkers: '100%',
          isolate: false,
        },
      },
      { extends: true, test: { name: 'browser', include: WITH_BROWSER, maxWorkers: 2, sequence: { groupOrder: 1 } } },
    ],
  },
});
