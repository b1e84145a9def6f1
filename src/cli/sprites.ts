import { basename } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../core/input-error.ts';
import { encodePng, holdsScene } from '../formats/png.ts';
import { counted, encodeJson } from '../formats/text.ts';
import type { SpriteOptions } from '../jobs/sprites/params.ts';
import { examples, loadScene, parseNumber, parseSize, type SceneFlags, sceneCommand } from './options.ts';
import {
  announce,
  isStream,
  newOutput,
  requireExtension,
  requireInputsSpared,
  requireOursOrAbsent,
  withoutExtension,
  writeOutput,
} from './output.ts';
import { sceneForPicture, tellWhatToCopy } from './stored-scene.ts';

export function addSprites(program: Command): void {
  sceneCommand(program, 'sprites', "draw a sprite sheet, with an atlas in Aseprite's JSON format")
    .option('-o, --output <name.png>', "the sheet, whose atlas is name.json (default: the scene's name, then -sprites)")
    .option('--size <WxH>', 'of one sprite (default: 64x64)', parseSize)
    .option('--directions <n>', 'ways the tree is turned (default: 8)', parseNumber)
    .option('--seeds <n>', 'different trees, from the seed upward', parseNumber)
    .option('--ages <n>', 'stages of growth', parseNumber)
    .option('--seasons <n>', 'times of year, from spring to winter', parseNumber)
    .option('--elevation <degrees>', 'how steeply the camera looks down (default: 15)', parseNumber)
    .option('--padding <px>', 'between sprites (default: 1)', parseNumber)
    .option('--outline', 'draw a dark line around each sprite')
    .option('--shadow', 'also write the shadows, as name-shadow.png')
    .addHelpText(
      'after',
      examples(
        'ramure sprites oak -o oak-sheet.png --palette db16.gpl --outline',
        'ramure sprites maple -o maple.png --size 48x64 --directions 1 --seasons 4',
      ),
    )
    .action(sprites);
}

async function sprites(name: string, flags: SceneFlags & SpriteOptions & { output?: string }): Promise<void> {
  const { output = newOutput(name, '-sprites.png'), seed, set, palette, size, ...options } = flags;
  if (isStream(output))
    throw new InputError('A sprite sheet and its atlas are two files. Give -o a name ending in .png.');
  requireExtension(output, 'png');
  const stem = withoutExtension(output);
  const [atlasPath, shadowsPath] = [`${stem}.json`, `${stem}-shadow.png`];
  const { scene, assets, inputs } = await loadScene(name, { seed, set, palette });
  requireInputsSpared(inputs, [output, atlasPath, ...(options.shadow ? [shadowsPath] : [])]);
  await requireOursOrAbsent(atlasPath, "an atlas of Ramure's", isAtlas);
  if (options.shadow) await requireOursOrAbsent(shadowsPath, "a picture of Ramure's", holdsScene);

  const { drawSprites } = await import('../jobs/sprites/sprites.ts');
  const { sheet, shadows, atlas } = drawSprites(scene, { ...options, ...size, name: basename(stem) }, { assets });
  const stored = sceneForPicture(output, scene, tellWhatToCopy);
  await writeOutput(output, encodePng(sheet, stored));
  if (shadows) await writeOutput(shadowsPath, encodePng(shadows, sceneForPicture(shadowsPath, scene)));
  await writeOutput(atlasPath, encodeJson(atlas));
  const others = `atlas in ${atlasPath}${shadows ? `; shadows in ${shadowsPath}` : ''}`;
  announce(output, `${counted(atlas.frames.length, 'sprite')}, ${sheet.width}×${sheet.height}; ${others}`);
}

const isAtlas = (bytes: Uint8Array): boolean => /"app":\s*"ramure"/.test(new TextDecoder().decode(bytes));
