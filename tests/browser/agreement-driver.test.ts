import { expect, test } from 'vitest';
import { buildScheme } from '../../src/models/palette/build.ts';
import { paintersRamp } from '../../src/models/palette/ramp.ts';
import { call, useBrowser } from '../support/browser.ts';
import { DRIVER } from '../support/drivers.ts';

const site = useBrowser();

/** WebKit gives every GPU the same name. */
const NAMES = { swiftshader: /SwiftShader/, mesa: /llvmpipe/, firefox: /llvmpipe/, webkit: /Apple GPU/ };

test(`the browser draws WebGL2 with the ${DRIVER} driver`, async () => {
  const page = await site.open();
  const { renderer, extensions } = await page.evaluate(() => {
    const gl = document.createElement('canvas').getContext('webgl2');
    const renderer = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
    return { renderer, extensions: gl.getSupportedExtensions() };
  });
  expect(renderer).toMatch(NAMES[DRIVER]);
  // Without these, no driver would run the first-vertex convention or GL's own depth for real.
  if (DRIVER === 'mesa') expect(extensions).toContain('WEBGL_provoking_vertex');
  if (DRIVER === 'swiftshader') expect(extensions).toContain('EXT_clip_control');
});

test('the browser mixes the same colours as Node', async () => {
  const page = await site.open();
  const ramps = [];
  for (const base of ['#4f8a32', '#7a5f48', '#eef2f8', '#b8482a']) {
    const colours = await call(page, '/src/models/palette/ramp.ts', 'paintersRamp', base);
    expect(colours).toEqual(paintersRamp(base));
    ramps.push({ name: base, colours, fog: ['#c4dcea'] });
  }
  const options = { palette: { dither: true }, transparent: false };
  const colouring = { ramps, effects: [] };
  const { shading: there } = await call(page, '/src/models/palette/build.ts', 'buildScheme', colouring, options);
  const { shading: here } = buildScheme(colouring, options);
  expect(Object.values(there.palette).join()).toBe(here.palette.join());
  expect(Object.values(there.table).join()).toBe(here.table.join());
});
