import { InputError, requireAtMost } from '../params/input-error.ts';
import type { Elevation } from '../relief/elevation.ts';
import { viewOf } from './bytes.ts';
import { openPng } from './image.ts';
import { extensionOf, figure } from './text.ts';

const MAX_CELLS = 8193 * 8193;

/** Reads a greyscale PNG, a `.r16` square of little-endian 16-bit heights, or a GeoTIFF. */
export async function decodeElevation(bytes: Uint8Array, name: string): Promise<Elevation> {
  const elevation = await readByExtension(bytes, name);
  if (Math.min(elevation.width, elevation.height) < 2)
    throw new InputError(`${name}: a relief needs 2×2 cells or more.`);
  if (elevation.altitudes.every(Number.isNaN)) throw new InputError(`${name}: no cell holds an altitude.`);
  return elevation;
}

async function readByExtension(bytes: Uint8Array, name: string): Promise<Elevation> {
  switch (extensionOf(name)) {
    case 'png':
      return readGreys(bytes, name);
    case 'r16':
      return readRaw(bytes, name);
    case 'tif':
    case 'tiff':
      return (await import('./geotiff.ts')).decodeGeoTiff(bytes, name, MAX_CELLS);
    default:
      throw new InputError(`${name}: elevation is read from .png, .r16, .tif and .tiff files.`);
  }
}

/** Black is low and white is high. Fully transparent pixels hold no data. */
function readGreys(bytes: Uint8Array, name: string): Elevation {
  // Paint programs and colour profiles leave greys a step or two from neutral.
  const MAX_TINT = 4 / 255;
  const { width, height, read } = openPng(bytes, name, MAX_CELLS);
  const altitudes = new Float32Array(width * height);
  const rgba = new Float64Array(4);
  for (let cell = 0; cell < altitudes.length; cell++) {
    read(cell, rgba);
    if (rgba[3] > 0 && Math.max(Math.abs(rgba[0] - rgba[1]), Math.abs(rgba[2] - rgba[1])) > MAX_TINT) {
      const place = `(${cell % width}, ${Math.floor(cell / width)})`;
      throw new InputError(`${name}: a heightmap must be grey, but pixel ${place} is coloured.`);
    }
    altitudes[cell] = rgba[3] > 0 ? rgba[1] : Number.NaN;
  }
  return { width, height, altitudes };
}

function readRaw(bytes: Uint8Array, name: string): Elevation {
  requireAtMost(MAX_CELLS, bytes.length / 2, `cells in ${name}`, 'Scale the heightmap down.');
  const side = Math.sqrt(bytes.length / 2);
  if (!Number.isInteger(side)) {
    throw new InputError(`${name}: ${figure(bytes.length)} bytes do not make a square of 16-bit heights.`);
  }
  const view = viewOf(bytes);
  const altitudes = new Float32Array(side * side);
  for (let cell = 0; cell < altitudes.length; cell++) altitudes[cell] = view.getUint16(2 * cell, true) / 0xffff;
  return { width: side, height: side, altitudes };
}
