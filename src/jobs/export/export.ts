import * as z from 'zod/mini';
import { buildWorld } from '../../build/build.ts';
import { reliefOf } from '../../build/landscape.ts';
import { InputError } from '../../core/input-error.ts';
import type { Bytes } from '../../formats/bytes.ts';
import { encodeHeightmap } from '../../formats/elevation/heightmap.ts';
import { encodePalette, type PaletteFormat } from '../../formats/palette/encode.ts';
import { coloursOf } from '../../formats/palette/entry.ts';
import { encodeSwc } from '../../formats/swc.ts';
import { counted, encodeJson, figure } from '../../formats/text.ts';
import { isTransparent } from '../../models/palette/colour.ts';
import { rasterise } from '../../models/relief/heightmap.ts';
import type { Assets } from '../../scene/assets.ts';
import { parseOrExplain } from '../../scene/faults.ts';
import { merge } from '../../scene/merge.ts';
import type { Scene } from '../../scene/schema.ts';
import { sceneSkeleton } from '../analyse.ts';
import { isSurveyed } from '../open/implied-scenes.ts';
import { modelsOf } from './models.ts';

export interface Exported {
  bytes: Bytes;
  /** What is in the file, and whatever its user needs to scale it. */
  summary: string;
}

export interface ExportOptions {
  assets?: Assets;
  /** For `glb`: the most triangles in one tree. */
  triangles?: number;
  /** For heightmaps: samples along a side, a power of two plus one. By default, as fine as the map. */
  side?: number;
}

interface Exporter {
  extension: string;
  description: string;
  subjects: readonly Scene['subject'][];
  option?: 'triangles' | 'side';
  write(scene: Scene, options: ExportOptions): Exported | Promise<Exported>;
}

const ANY = ['tree', 'landscape', 'polyhedra', 'leaf'] as const;

export const EXPORTS = {
  glb: {
    extension: 'glb',
    description: 'Coloured meshes in metres, as binary glTF',
    subjects: ANY,
    option: 'triangles',
    write: writeGlb,
  },
  swc: {
    extension: 'swc',
    description: 'The skeleton, or the main river tree',
    subjects: ['tree', 'landscape'],
    write: writeSwc,
  },
  r16: heightmapAs('r16', 'A 16-bit heightmap, raw and little-endian'),
  heightmap: heightmapAs('png', 'A 16-bit heightmap, as a grey PNG'),
  gpl: paletteAs('gpl', 'The palette, for GIMP and Aseprite'),
  hex: paletteAs('hex', 'The palette, as a list of colours'),
  pal: paletteAs('pal', 'The palette, in JASC format'),
  strip: paletteAs('png', 'The palette, as a PNG strip'),
  json: { extension: 'json', description: 'The scene, with every setting spelt out', subjects: ANY, write: writeScene },
} satisfies Record<string, Exporter>;

export type ExportFormat = keyof typeof EXPORTS;

const requestSchema = z.strictObject({
  format: z.enum(Object.keys(EXPORTS)),
  side: z.optional(z.literal([33, 65, 129, 257, 513, 1025, 2049, 4097])),
});

export async function exportScene(scene: Scene, format: ExportFormat, options: ExportOptions = {}): Promise<Exported> {
  parseOrExplain(requestSchema, { format, side: options.side }, { name: 'The export' });
  const { subjects, option, write }: Exporter = EXPORTS[format];
  const stray = (['triangles', 'side'] as const).find((key) => key !== option && options[key] !== undefined);
  if (stray) throw new InputError(`The ${format} format has no "${stray}" option.`);
  if (!subjects.includes(scene.subject)) {
    throw new InputError(
      `The ${format} format needs a ${subjects.join(' or a ')}, and the scene's subject is "${scene.subject}".`,
    );
  }
  return write(scene, options);
}

async function writeGlb(scene: Scene, { assets, triangles }: ExportOptions): Promise<Exported> {
  const { encodeGlb } = await import('../../formats/glb.ts');
  const models = modelsOf(scene, assets, triangles);
  const total = models.flatMap(({ parts }) => parts).reduce((sum, { indices }) => sum + indices.length / 3, 0);
  const copies = models.reduce((sum, { placements = [] }) => sum + placements.length / 4, 0);
  const pictures = assets?.images?.size ? '; trees that are only images are left out' : '';
  const forest = copies > 0 ? `, and ${counted(copies, 'tree')} placed as copies` : '';
  return { bytes: await encodeGlb(models), summary: `${figure(total)} triangles${forest}${pictures}` };
}

function writeSwc(scene: Scene, { assets }: ExportOptions): Exported {
  const skeleton = sceneSkeleton(scene, assets);
  return { bytes: encodeSwc(skeleton), summary: `${figure(skeleton.parent.length)} nodes` };
}

function writeScene(scene: Scene): Exported {
  return { bytes: encodeJson(scene), summary: `seed ${scene.seed}` };
}

function heightmapAs(extension: 'png' | 'r16', description: string): Exporter {
  const write: Exporter['write'] = (scene, { assets, side }) => {
    // A file's altitudes go back out with no beds dug into them.
    const relief = reliefOf(scene.relief.file ? merge(scene, { relief: { waters: 'thesis' } }) : scene, assets);
    const map = rasterise(relief, side);
    const { width, depth, survey: { datum = 0 } = {} } = relief;
    const [lowest, highest] = [datum + map.lowest, datum + map.highest];
    const source = assets?.elevations?.get(scene.relief.file ?? '');
    const { latitude, isExtraterrestrial } = source ?? {};
    const place = source && isSurveyed(source) && { isSurveyed: true, latitude, isExtraterrestrial };
    const scale = { width, depth, lowest, highest, datum, surround: scene.relief.surround, ...place };
    const extent = `${map.side}×${map.side} samples over ${figure(width)} × ${figure(depth)} m`;
    const range = `0 is ${figure(lowest)} m and 65,535 is ${figure(highest)} m`;
    return { bytes: encodeHeightmap(map, scale, extension), summary: `${extent}; ${range}` };
  };
  return { extension, description, subjects: ['landscape'], option: 'side', write };
}

function paletteAs(extension: PaletteFormat, description: string): Exporter {
  const write: Exporter['write'] = (scene, { assets }) => {
    const { palette, transparentIndex } = buildWorld(scene, { assets }).shading;
    const colours = coloursOf(palette).map((colour, index) => scene.palette.colours?.[index]?.toLowerCase() ?? colour);
    let clear = '';
    if (transparentIndex !== undefined) {
      // GIMP cannot read an alpha in these two formats, so they get one only from a palette that had one.
      if (extension !== 'gpl' && extension !== 'pal')
        colours[transparentIndex] = `${colours[transparentIndex].slice(0, 7)}00`;
      const written = isTransparent(colours[transparentIndex]) ? '' : ' in pictures, and opaque in this file';
      clear = `; index ${transparentIndex} is transparent${written}`;
    }
    return { bytes: encodePalette(colours, extension), summary: `${colours.length} colours${clear}` };
  };
  return { extension, description, subjects: ANY, write };
}
