import { InputError } from '../../core/input-error.ts';
import { type Elevation, rangeOf } from '../../models/relief/elevation.ts';
import { fillSmallVoids } from '../../models/relief/voids.ts';
import { counted, extensionOf, figure } from '../text.ts';
import { decodeAsciiGrid } from './ascii-grid.ts';
import { decodeHeightmap } from './heightmap.ts';
import { decodeHgt, decodeR16, decodeRaw } from './raw.ts';

type Decode = (bytes: Uint8Array, name: string) => Elevation | Promise<Elevation>;

const decodeTiff: Decode = async (bytes, name) => (await import('./geotiff.ts')).decodeGeoTiff(bytes, name);

const DECODERS = new Map<string, Decode>([
  ['tif', decodeTiff],
  ['tiff', decodeTiff],
  ['asc', decodeAsciiGrid],
  ['hgt', decodeHgt],
  ['r16', decodeR16],
  ['raw', decodeRaw],
  ['png', decodeHeightmap],
]);

/** Reads a survey or a heightmap, in the format that its name's extension gives, and fills its small voids. */
export async function decodeElevation(bytes: Uint8Array, name: string): Promise<Elevation> {
  const decode = DECODERS.get(extensionOf(name));
  if (!decode) throw new InputError(`${name}: elevation is read from .${[...DECODERS.keys()].join(', .')} files.`);
  const elevation = await decode(bytes, name);
  if (Math.min(elevation.width, elevation.height) < 2)
    throw new InputError(`${name}: a relief needs 2×2 cells or more.`);
  if (elevation.altitudes.every(Number.isNaN)) throw new InputError(`${name}: no cell holds an altitude.`);
  const filled = fillSmallVoids(elevation);
  const warnings = [
    ...(elevation.warnings ?? []),
    ...(filled > 0 ? [`small voids are filled from the ground around them (${counted(filled, 'cell')}).`] : []),
    ...(elevation.cell ? oddAltitudes(elevation) : []),
  ];
  return warnings.length > 0 ? { ...elevation, warnings } : elevation;
}

/** In metres: from the deepest trench to the highest summit, and the same for Mars. */
const [ON_EARTH, ELSEWHERE] = [
  [-11_100, 9000],
  [-12_000, 22_000],
];

function oddAltitudes({ altitudes, isExtraterrestrial }: Elevation): string[] {
  const [lowest, highest] = rangeOf(altitudes);
  const [least, most] = isExtraterrestrial ? ELSEWHERE : ON_EARTH;
  if (lowest >= least && highest <= most) return [];
  const causes = 'They may be in a unit, or have a value for voids, that the file does not declare';
  return [`its altitudes, from ${figure(lowest)} to ${figure(highest)} m, are not those of real ground. ${causes}.`];
}
