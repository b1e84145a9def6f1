// The files that GIS programs keep beside a grid. Ramure reads none of them, so it says when one would matter.
import { extensionOf } from '../formats/text.ts';
import type { Elevation } from '../models/relief/elevation.ts';
import { fileAt, readInput } from './files.ts';
import { withoutExtension } from './output.ts';

/** Most of GDAL's `.aux.xml` files hold only statistics. These elements change what the grid means. */
const MEANINGFUL = /<(SRS|GeoTransform|NoDataValue|Scale|Offset|UnitType)\b/;

/** Names the grid's sidecars, and the command that makes one GeoTIFF of them all. */
export async function sidecarWarning(name: string, { cell, latitude }: Elevation): Promise<string | undefined> {
  const [stem, extension] = [withoutExtension(name), extensionOf(name)];
  const find = (start: string, ...endings: string[]) =>
    endings
      .flatMap((ending) => [`${start}.${ending}`, `${start}.${ending.toUpperCase()}`])
      .find((path) => fileAt(path)?.isFile());
  // A grid's own placement and reference system come before those of a sidecar.
  const world = !cell && find(stem, `${extension[0]}${extension.at(-1)}w`, `${extension}w`, 'wld');
  const system = latitude === undefined && (cell || world) && find(stem, 'prj');
  const mask = find(name, 'msk');
  const metadata = find(name, 'aux.xml');
  const matters = metadata && MEANINGFUL.test(new TextDecoder().decode(await readInput(metadata)));
  const unread = [world, system, mask, matters && metadata].filter(Boolean);
  if (unread.length === 0) return undefined;

  const word = (path: string) => (/^[\w./-]+$/.test(path) ? path : `"${path}"`);
  const command = [
    'gdal_translate',
    mask && '--config GDAL_TIFF_INTERNAL_MASK YES',
    system && `-a_srs ${word(system)}`,
    word(name),
    word(`${stem}-whole.tif`),
  ];
  const files = `${unread.join(' and ')} ${unread.length > 1 ? 'are' : 'is'}`;
  return `${name}: ${files} not read. To make one file that holds everything, run: ${command.filter(Boolean).join(' ')}`;
}
