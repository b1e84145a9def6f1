import type { Plugin } from 'vite';

/**
 * Vitest reads each imported name through a getter, which makes the renderer's loops several times slower. No source
 * changes an export, so once a module has run they can be plain values. V8 keeps a prototype's properties in its fast form.
 */
const FLATTEN = `
for (const [name, value] of Object.entries(__vite_ssr_exports__))
  Object.defineProperty(__vite_ssr_exports__, name, { value });
Object.create(__vite_ssr_exports__);`;

export const plainExports: Plugin = {
  name: 'plain exports',
  enforce: 'post',
  transform: (code, id, options) =>
    options?.ssr && /\/src\/.*\.ts$/.test(id) ? { code: code + FLATTEN, map: null } : undefined,
};
