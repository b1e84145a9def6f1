// What the commands share: the scene argument, and the options that change a scene.
import { type Command, InvalidArgumentError } from 'commander';
import { decodePalette } from '../formats/palette/decode.ts';
import { loadAssets } from '../jobs/assets.ts';
import type { ReadFile } from '../jobs/files.ts';
import { openScene } from '../jobs/open.ts';
import { merge } from '../scene/merge.ts';
import { resolveScene } from '../scene/resolve.ts';
import { readInput } from './files.ts';
import { idleness, withSetting } from './settings.ts';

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
    .argument(fallback ? '[scene]' : '<scene>', "a preset's name, or a .json, .png, .swc, .tif or .r16 file", fallback)
    .optionsGroup('Changes to the scene:')
    .option('--seed <n>', 'which tree or landscape of the kind', parseNumber)
    .option('--palette <file>', 'draw in these colours: a .gpl, .hex, .pal or .png file')
    .option('--set <key.path=value>', 'change any setting; may be repeated', append)
    .optionsGroup('Options:');
}

const append = (next: string, earlier: string[] = []): string[] => [...earlier, next];

export const examples = (...lines: string[]): string => `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;

export async function loadScene(
  name: string,
  { seed, size, set = [], palette }: SceneFlags,
  read: ReadFile = readInput,
) {
  let scene = await openScene(name, read);
  const colours = palette === undefined ? undefined : decodePalette(await read(palette), palette);
  if (set.length > 0 || seed !== undefined || size || colours) {
    const changed = merge(scene, { seed, display: size, palette: { colours } });
    scene = resolveScene(set.reduce(withSetting, changed), { name: 'The options' });
  }
  for (const reason of set.flatMap((setting) => idleness(scene, setting) ?? [])) console.error(`warning: ${reason}`);
  return { scene, assets: await loadAssets(scene, read) };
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
