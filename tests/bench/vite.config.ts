import { defineConfig } from 'vite';
import { output } from '../../.ci/bundling.ts';

// Bundled as the library is: vite's module runner would put an indirection on every imported name.
export default defineConfig({
  logLevel: 'error',
  build: { ssr: true, target: 'esnext', rolldownOptions: { input: ['main.ts', 'alone.ts'], output } },
});
