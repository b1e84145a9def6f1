import { defineConfig } from 'vite';
import glsl from 'vite-plugin-glsl';
import { minified, output } from './.ci/bundling.ts';
import manifest from './package.json' with { type: 'json' };

// The library imports its `dependencies`. It bundles culori, whose hundreds of files are slow to load for three functions.
const dependencies = new RegExp(`^(${Object.keys(manifest.dependencies).join('|')})(/|$)`);

/** Builds the library and the command line. vite.config.ts builds the viewer. */
export default defineConfig({
  plugins: [glsl({ removeDuplicatedImports: true })],
  publicDir: false,
  builder: {},
  environments: {
    client: {
      build: {
        outDir: 'dist/library',
        minify: false,
        license: { fileName: 'licences.md' },
        lib: { entry: ['src/index.ts', 'src/webgl2.ts'], formats: ['es'], fileName: (_, name) => `${name}.js` },
        rolldownOptions: { external: dependencies, output },
      },
    },
    // Node would take longer to load the libraries file by file than to draw a picture, so the usual ones are bundled.
    ssr: {
      resolve: {
        noExternal: true,
        external: [
          'geotiff',
          'geotiff-geokeys-to-proj4',
          'proj4',
          'lerc',
          'zstddec',
          '@gltf-transform/core',
          'write-file-atomic',
        ],
      },
      build: {
        outDir: 'dist/cli',
        minify: true,
        license: { fileName: 'licences.md' },
        rolldownOptions: {
          input: ['src/cli/main.ts', 'src/cli/film-worker.ts'],
          output: { ...minified, chunkFileNames: '[name]-[hash].js' },
        },
      },
    },
  },
});
