import { readFile, rm } from 'node:fs/promises';
import { deflateSync } from 'node:zlib';
import type { Command } from 'commander';
import { InputError } from '../core/input-error.ts';
import { asCompanion, encodePng } from '../formats/png.ts';
import { figure } from '../formats/text.ts';
import { drawStill } from '../jobs/still.ts';
import type { Frame } from '../world/frame.ts';
import { fileAt } from './files.ts';
import { examples, loadScene, parseNumber, parseSize, type SceneFlags, sceneCommand } from './options.ts';
import {
  announce,
  isCompanion,
  isStream,
  newOutput,
  requireExtension,
  requireInputsSpared,
  withoutExtension,
  writeWithCompanions,
} from './output.ts';
import { sceneForPicture, tellWhatToCopy } from './stored-scene.ts';

interface Flags extends SceneFlags {
  output?: string;
  layers?: number;
}

export function addRender(program: Command): void {
  sceneCommand(program, 'render', 'draw a scene as an indexed PNG, with the scene inside it')
    .option('-o, --output <file.png>', "the picture to write, or - for standard output (default: the scene's name)")
    .option('--size <WxH>', 'in pixels, up to 4096x4096', parseSize)
    .option(
      '--layers <n>',
      'also write a landscape as layers for parallax, name-1.png and on, far to near',
      parseNumber,
    )
    .addHelpText(
      'after',
      examples(
        'ramure render oak -o oak.png --seed 7 --size 640x480',
        'ramure render maple -o autumn.png --set tree.foliage.season=0.7',
        'ramure render fir -o fir.png --set backdrop=none --palette db32.gpl',
        'ramure render mountains.tif -o mountains.png',
      ),
    )
    .action(render);
}

async function render(
  name: string,
  { output = newOutput(name, '.png'), layers: count, ...flags }: Flags,
): Promise<void> {
  requireExtension(output, 'png');
  if (count !== undefined && isStream(output))
    throw new InputError('Layers are several files. Give -o a name ending in .png.');
  const { scene, assets, inputs } = await loadScene(name, flags);
  requireInputsSpared(inputs, [output]);
  const layers = count === undefined ? [] : (await import('../jobs/layers.ts')).drawLayers(scene, count, assets);
  const frame = drawStill(scene, assets);
  const stored = sceneForPicture(output, scene, tellWhatToCopy);
  const encode = (picture: Frame) => encodePng(picture, stored, deflateSync);
  const companions = Object.fromEntries(layers.map((layer, at) => [`-${at + 1}.png`, asCompanion(encode(layer))]));
  const paths = await writeWithCompanions(inputs, output, encode(frame), companions);
  if (count) await removeLayersAfter(output, count);
  announce(output, `${scene.display.width}×${scene.display.height}, seed ${scene.seed}`);
  for (const [at, { distance }] of layers.entries())
    announce(paths[at], distance < Infinity ? `about ${figure(Math.round(distance))} m away` : 'the sky');
}

/** An earlier run may have written more. */
async function removeLayersAfter(output: string, count: number): Promise<void> {
  const next = `${withoutExtension(output)}-${count + 1}.png`;
  if (!fileAt(next)?.isFile() || !isCompanion(await readFile(next))) return;
  await rm(next);
  await removeLayersAfter(output, count + 1);
}
