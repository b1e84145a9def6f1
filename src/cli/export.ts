import { parse } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../core/input-error.ts';
import { extensionOf } from '../formats/text.ts';
import { EXPORTS, type ExportFormat, type ExportOptions, exportScene } from '../jobs/export/export.ts';
import { examples, loadScene, parseNumber, type SceneFlags, sceneCommand } from './options.ts';
import { announce, isStream, requireExtension, requireInputsSpared, writeWithCompanions } from './output.ts';
import { sceneForFile } from './stored-scene.ts';

interface Flags extends SceneFlags, ExportOptions {
  output: string;
  format?: ExportFormat;
}

const FORMATS = Object.keys(EXPORTS) as ExportFormat[];

export function addExport(program: Command): void {
  const table = FORMATS.map(
    (name) => `  ${name.padEnd(11)}.${EXPORTS[name].extension.padEnd(6)}${EXPORTS[name].description}`,
  );
  sceneCommand(program, 'export', 'write a 3D model, a heightmap, a skeleton, a palette or a scene file')
    .requiredOption(
      '-o, --output <file>',
      'the file to write, whose extension chooses the format; or - for standard output',
    )
    .addOption(new Option('--format <name>', 'where the extension does not say').choices(FORMATS))
    .optionsGroup('For a .glb:')
    .option('--triangles <n>', 'the most triangles in one tree', parseNumber)
    .option('--textured', 'bark textures, cards of leafy twigs, and data for the wind')
    .option('--paletted', "the same, with coarse textures in the scene's palette")
    .option('--lods <n,n,…>', 'the triangles in each level of detail; an impostor follows', parseNumbers)
    .option('--collider', 'add a shape round the trunk, named for Godot')
    .option('--instanced', 'write a forest with EXT_mesh_gpu_instancing')
    .optionsGroup('For a heightmap:')
    .option('--side <n>', 'samples along a side, up to 4097', parseNumber)
    .option('--maps', 'also write splat maps, a water mask, a colour map and the list of trees')
    .addHelpText('after', `\nFormats:\n${table.join('\n')}`)
    .addHelpText(
      'after',
      examples(
        'ramure export oak -o oak.glb --triangles 8000',
        'ramure export oak -o oak.glb --textured --lods 12000,3000,800',
        'ramure export valley -o valley.r16 --side 1009 --maps',
        'ramure export oak -o colours.png --format strip',
      ),
    )
    .action(write);
}

async function write(name: string, flags: Flags) {
  const { output, format = formatOf(output), seed, set, palette, ...options } = flags;
  if (options.maps && isStream(output))
    throw new InputError('A heightmap and its maps are several files. Give -o a name.');
  const { scene, assets, inputs } = await loadScene(name, { seed, set, palette });
  requireInputsSpared(inputs, [output]);
  if (options.lods || options.collider) options.name = parse(isStream(output) ? name : output).name;
  const exported = format === 'json' ? sceneForFile(output, scene) : scene;
  const { bytes, summary, beside = {} } = await exportScene(exported, format, { ...options, assets });
  const others = await writeWithCompanions(inputs, output, bytes, beside);
  announce(output, others.length > 0 ? `${summary}; with ${others.join(', ')}` : summary);
}

const parseNumbers = (text: string): number[] => text.split(',').map(parseNumber);

function formatOf(output: string): ExportFormat {
  requireExtension(output, ...new Set(FORMATS.map((format) => EXPORTS[format].extension)));
  const format = FORMATS.find((format) => EXPORTS[format].extension === extensionOf(output));
  if (!format) throw new InputError(`Say what to write, with --format and one of: ${FORMATS.join(', ')}.`);
  return format;
}
