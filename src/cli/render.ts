import { deflateSync } from 'node:zlib';
import type { Command } from 'commander';
import { encodePng } from '../formats/png.ts';
import { drawStill } from '../jobs/still.ts';
import { examples, loadScene, parseSize, type SceneFlags, sceneCommand } from './options.ts';
import { announce, newOutput, requireExtension, requireInputsSpared, writeOutput } from './output.ts';
import { sceneForPicture, tellWhatToCopy } from './stored-scene.ts';

interface Flags extends SceneFlags {
  output?: string;
}

export function addRender(program: Command): void {
  sceneCommand(program, 'render', 'draw a scene as an indexed PNG, with the scene inside it')
    .option('-o, --output <file.png>', "the picture to write, or - for standard output (default: the scene's name)")
    .option('--size <WxH>', 'in pixels, up to 4096x4096', parseSize)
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

async function render(name: string, { output = newOutput(name, '.png'), ...flags }: Flags): Promise<void> {
  requireExtension(output, 'png');
  const { scene, assets, inputs } = await loadScene(name, flags);
  requireInputsSpared(inputs, [output]);
  const frame = drawStill(scene, assets);
  await writeOutput(output, encodePng(frame, sceneForPicture(output, scene, tellWhatToCopy), deflateSync));
  announce(output, `${scene.display.width}×${scene.display.height}, seed ${scene.seed}`);
}
