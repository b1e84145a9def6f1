// What the commands share: the scene argument, and the options that change a scene.
import { type Command, InvalidArgumentError } from 'commander';
import { decodePalette } from '../formats/palette/decode.ts';
import { loadAssets } from '../jobs/open/assets.ts';
import { type ReadFile, SceneFiles } from '../jobs/open/files.ts';
import { openScene, withChanges } from '../jobs/open/open.ts';
import { merge } from '../scene/merge.ts';
import type { Scene } from '../scene/schema.ts';
import { besideOnDisk, readInput } from './files.ts';
import { withSetting } from './settings.ts';
import { sidecarWarning } from './sidecars.ts';

export interface Size {
  width: number;
  height: number;
}

export interface SceneFlags {
  seed?: number;
  size?: Size;
  set?: string[];
  palette?: string;
}

/** A command that takes a scene, with the options that `loadScene` applies, all but `--size`. */
export function sceneCommand(program: Command, name: string, description: string, fallback?: string): Command {
  return program
    .command(name)
    .description(description)
    .argument(
      fallback ? '[scene]' : '<scene>',
      "a preset's name, a scene file, a PNG, a skeleton or elevation",
      fallback,
    )
    .optionsGroup('Changes to the scene:')
    .option('--seed <n>', 'which tree or landscape of the kind', parseNumber)
    .option('--palette <file>', 'draw in these colours: a .gpl, .hex, .pal, .txt, .act, .ase or .png file')
    .option('--set <key.path=value>', 'change any setting; may be repeated', append)
    .optionsGroup('Options:');
}

const append = (next: string, earlier: string[] = []): string[] => [...earlier, next];

export const examples = (...lines: string[]): string => `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;

/** `defaults` are the command's own, which override the scene's but not `--set`. `inputs` lists the files read. */
export async function loadScene(
  name: string,
  { seed, size, set = [], palette }: SceneFlags,
  { read = readInput, defaults = {} }: { read?: ReadFile; defaults?: Partial<Scene> } = {},
) {
  const files = new SceneFiles(read, {}, besideOnDisk);
  const opened = { ...(await openScene(name, files)), ...defaults };
  const colours = palette === undefined ? undefined : decodePalette(await files.bytes(palette), palette);
  const flagged = merge({}, { seed, display: size, palette: colours && { colours } });
  const changes = set.reduce((earlier, setting) => withSetting(earlier, opened, setting), flagged);
  const isChanged = Object.keys(changes).length > 0;
  const scene = isChanged ? await withChanges(opened, changes, { name: 'The options' }, files) : opened;
  const assets = await loadAssets(scene, files);
  for (const [file, elevation] of assets.elevations ?? []) {
    const warning = await sidecarWarning(file, elevation);
    if (warning) files.warnings.add(warning);
  }
  for (const warning of files.warnings) console.error(`warning: ${warning}`);
  return { scene, assets, inputs: files.names };
}

export function parseNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('Expected a number.');
  return Number(text);
}

export function parseSize(text: string): Size {
  const [width, height] = /^(\d+)(?:[x×](\d+))?$/i.exec(text)?.slice(1) ?? [];
  if (!width) throw new InvalidArgumentError('Expected a width and a height, such as 640x480.');
  return { width: Number(width), height: Number(height ?? width) };
}
