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
import { terrainMaps } from './maps.ts';
import { modelsOf } from './models.ts';
import { type GlbOptions, glbSchema, type HeightmapOptions, heightmapSchema } from './params.ts';

export interface Exported {
  bytes: Bytes;
  /** What is in the file, and whatever its user needs to scale it. */
  summary: string;
  /** Files that go beside it, by what their names end with. */
  beside?: Record<string, Bytes>;
}

export type ExportOptions = GlbOptions & HeightmapOptions & { assets?: Assets };

interface Exporter {
  extension: string;
  description: string;
  subjects: readonly Scene['subject'][];
  options?: z.ZodMiniObject;
  write(scene: Scene, options: ExportOptions): Exported | Promise<Exported>;
}

const ANY = ['tree', 'landscape', 'polyhedra', 'leaf'] as const;

export const EXPORTS = {
  glb: {
    extension: 'glb',
    description: 'Meshes in metres, as binary glTF',
    subjects: ANY,
    options: glbSchema,
    write: writeGlb,
  },
  swc: {
    extension: 'swc',
    description: 'The skeleton, or the main river tree',
    subjects: ['tree', 'landscape'],
    write: writeSwc,
  },
  r16: heightmapAs('r16', 'A 16-bit heightmap, raw and little-endian'),
  raw: heightmapAs('raw', 'The same, under the name that Unity looks for'),
  heightmap: heightmapAs('png', 'A 16-bit heightmap, as a grey PNG'),
  gpl: paletteAs('gpl', 'The palette, for GIMP and Aseprite'),
  hex: paletteAs('hex', 'The palette, as a list of colours'),
  pal: paletteAs('pal', 'The palette, in JASC format'),
  strip: paletteAs('png', 'The palette, as a PNG strip'),
  json: { extension: 'json', description: 'The scene, with every setting spelt out', subjects: ANY, write: writeScene },
} satisfies Record<string, Exporter>;

export type ExportFormat = keyof typeof EXPORTS;

const formatSchema = z.strictObject({ format: z.enum(Object.keys(EXPORTS)) });

export async function exportScene(scene: Scene, format: ExportFormat, options: ExportOptions = {}): Promise<Exported> {
  parseOrExplain(formatSchema, { format }, { name: 'The export' });
  const { subjects, options: schema = z.strictObject({}), write }: Exporter = EXPORTS[format];
  const given = Object.entries(options).filter(([key, value]) => key !== 'assets' && value !== undefined);
  const stray = given.find(([key]) => !(key in schema.shape));
  if (stray) throw new InputError(`The ${format} format has no "${stray[0]}" option.`);
  parseOrExplain(schema, Object.fromEntries(given), { name: 'The export' });
  if (!subjects.includes(scene.subject)) {
    throw new InputError(
      `The ${format} format needs a ${subjects.join(' or a ')}, and the scene's subject is "${scene.subject}".`,
    );
  }
  return write(scene, { ...Object.fromEntries(given), assets: options.assets });
}

async function writeGlb(scene: Scene, { assets, instanced, ...options }: ExportOptions): Promise<Exported> {
  if (instanced && scene.subject !== 'landscape') throw new InputError('Only a landscape has a forest to instance.');
  const { encodeGlb } = await import('../../formats/glb.ts');
  const models = modelsOf(scene, options, assets);
  const counts = models.map(({ parts }) => parts.reduce((sum, { indices }) => sum + indices.length / 3, 0));
  const totals = options.lods ? counts.slice(0, options.lods.length + 1) : [counts.reduce((sum, own) => sum + own)];
  const copies = models.reduce((sum, { placements = [] }) => sum + placements.length / 4, 0);
  const pictures = assets?.images?.size ? '; trees that are only images are left out' : '';
  const forest = copies > 0 ? `, and ${counted(copies, 'tree')} placed as copies` : '';
  return {
    bytes: await encodeGlb(models, instanced),
    summary: `${totals.map(figure).join(' / ')} triangles${forest}${pictures}`,
  };
}

function writeSwc(scene: Scene, { assets }: ExportOptions): Exported {
  const skeleton = sceneSkeleton(scene, assets);
  return { bytes: encodeSwc(skeleton), summary: `${figure(skeleton.parent.length)} nodes` };
}

function writeScene(scene: Scene): Exported {
  return { bytes: encodeJson(scene), summary: `seed ${scene.seed}` };
}

function heightmapAs(extension: 'png' | 'r16' | 'raw', description: string): Exporter {
  const write: Exporter['write'] = (scene, { assets, side, maps }) => {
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
    const bytes = encodeHeightmap(map, scale, extension === 'png' ? 'png' : 'r16');
    const beside = maps && { beside: terrainMaps(scene, map.side, { width, depth, lowest, highest }, assets) };
    return { bytes, summary: `${extent}; ${range}`, ...beside };
  };
  return { extension, description, subjects: ['landscape'], options: heightmapSchema, write };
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
