import { type Command, Option } from 'commander';
import { InputError } from '../core/input-error.ts';
import { extensionOf } from '../formats/text.ts';
import { EXPORTS, type ExportFormat, exportScene } from '../jobs/export/export.ts';
import { examples, loadScene, parseNumber, type SceneFlags, sceneCommand } from './options.ts';
import { announce, requireExtension, requireInputsSpared, writeOutput } from './output.ts';
import { sceneForFile } from './stored-scene.ts';

interface Flags extends SceneFlags {
  output: string;
  format?: ExportFormat;
  triangles?: number;
  side?: number;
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
    .option('--triangles <n>', 'the most triangles in one tree of a .glb', parseNumber)
    .option('--side <n>', "a heightmap's samples along a side: 33, 65, 129 … 4097", parseNumber)
    .addHelpText('after', `\nFormats:\n${table.join('\n')}`)
    .addHelpText(
      'after',
      examples(
        'ramure export oak -o oak.glb --triangles 8000',
        'ramure export valley -o valley.r16 --side 1025',
        'ramure export oak -o colours.png --format strip',
      ),
    )
    .action(write);
}

async function write(name: string, { output, format = formatOf(output), triangles, side, ...flags }: Flags) {
  const { scene, assets, inputs } = await loadScene(name, flags);
  requireInputsSpared(inputs, [output]);
  const exported = format === 'json' ? sceneForFile(output, scene) : scene;
  const { bytes, summary } = await exportScene(exported, format, { assets, triangles, side });
  await writeOutput(output, bytes);
  announce(output, summary);
}

function formatOf(output: string): ExportFormat {
  requireExtension(output, ...new Set(FORMATS.map((format) => EXPORTS[format].extension)));
  const format = FORMATS.find((format) => EXPORTS[format].extension === extensionOf(output));
  if (!format) throw new InputError(`Say what to write, with --format and one of: ${FORMATS.join(', ')}.`);
  return format;
}
