// Two of the bundler's ways of saving bytes cost far more in time than they gain.
import { minifySync, type Plugin } from 'vite';

/** As a `var`, a top-level `const` must be checked again at each use. */
export const output = { topLevelVar: false };

/** The compressor moves a function that has one caller inside that caller, where it is made anew at every call. */
export const minified = { ...output, minify: { compress: false, mangle: true }, comments: false };

/** The page's first script has no hot loop for that to slow down, and the first picture waits for its bytes. */
export const compressedEntry: Plugin = {
  name: 'compressed-entry',
  renderChunk: (code, { facadeModuleId, fileName }) =>
    facadeModuleId?.endsWith('.html')
      ? minifySync(fileName, code, { module: true, compress: { target: 'es2022' }, mangle: false }).code
      : null,
};
