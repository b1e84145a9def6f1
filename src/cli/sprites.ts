import { parse } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../core/input-error.ts';
import { encodePng } from '../formats/png.ts';
import { counted } from '../formats/text.ts';
import { companionsOf } from '../jobs/sprites/files.ts';
import type { SpriteOptions } from '../jobs/sprites/params.ts';
import type { Frame } from '../world/frame.ts';
import { examples, loadScene, parseNumber, parseSize, type SceneFlags, sceneCommand } from './options.ts';
import { announce, isStream, newOutput, requireExtension, requireInputsSpared, writeWithCompanions } from './output.ts';
import { sceneForPicture, tellWhatToCopy } from './stored-scene.ts';

export function addSprites(program: Command): void {
  sceneCommand(program, 'sprites', "draw a sprite sheet, with an atlas in Aseprite's JSON format")
    .argument('[more...]', 'more scenes, for the same sheet and the same scale')
    .option('-o, --output <name.png>', "the sheet, whose atlas is name.json (default: the scene's name, then -sprites)")
    .option('--size <WxH>', 'of one sprite (default: 64x64)', parseSize)
    .option('--pixels-per-metre <n>', 'the scale, which sets the size unless one is given', parseNumber)
    .option('--directions <n>', 'ways the tree is turned (default: 8)', parseNumber)
    .option('--seeds <n>', 'different trees, from the seed upward', parseNumber)
    .option('--ages <n>', 'stages of growth', parseNumber)
    .option('--seasons <n|names>', 'times of year, or some of spring,summer,autumn,winter,snow', parseSeasons)
    .option('--sway <n>', 'frames of a loop in the wind', parseNumber)
    .option('--stump', 'also draw each tree felled')
    .option('--elevation <degrees>', 'how steeply the camera looks down (default: 15)', parseNumber)
    .option('--padding <px>', 'between sprites (default: 1)', parseNumber)
    .option('--outline', 'draw a dark line around each sprite')
    .option('--shadow', 'also write the shadows, as name-shadow.png')
    .option('--layers', 'also write name-trunk.png and name-crown.png')
    .option('--tiled', 'also write a Tiled tileset, name.tsj')
    .option('--godot', 'also write a Godot SpriteFrames, name.tres')
    .addHelpText(
      'after',
      examples(
        'ramure sprites oak -o oak-sheet.png --palette db16.gpl --outline',
        'ramure sprites maple -o maple.png --size 48x64 --directions 1 --seasons 4',
        'ramure sprites oak fir bush -o trees.png --pixels-per-metre 4 --sway 6',
      ),
    )
    .action(sprites);
}

const parseSeasons = (text: string) => (/^\d+$/.test(text) ? Number(text) : text.split(',').map((name) => name.trim()));

async function sprites(
  name: string,
  more: string[],
  flags: SceneFlags & SpriteOptions & { output?: string },
): Promise<void> {
  const { output = newOutput(name, '-sprites.png'), seed, set, palette, size, ...options } = flags;
  if (isStream(output))
    throw new InputError('A sprite sheet and its atlas are two files. Give -o a name ending in .png.');
  requireExtension(output, 'png');
  const scenes = [];
  for (const own of [name, ...more])
    scenes.push({ name: parse(own).name, ...(await loadScene(own, { seed, set, palette })) });
  const inputs = scenes.flatMap((named) => named.inputs);
  requireInputsSpared(inputs, [output]);

  const { drawSprites } = await import('../jobs/sprites/sprites.ts');
  const drawn = drawSprites(scenes, { ...options, ...size, name: parse(output).name });
  const { sheet, atlas } = drawn;
  const stored = sceneForPicture(output, scenes[0].scene, tellWhatToCopy);
  const encode = (frame: Frame) => encodePng(frame, stored);
  const others = await writeWithCompanions(inputs, output, encode(sheet), companionsOf(drawn, encode));
  announce(
    output,
    `${counted(atlas.frames.length, 'sprite')}, ${sheet.width}×${sheet.height}; with ${others.join(', ')}`,
  );
}
