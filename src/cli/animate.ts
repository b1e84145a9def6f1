import { availableParallelism } from 'node:os';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { AnimationOptions } from '../jobs/film/animate.ts';
import { MOTIONS } from '../jobs/film/motion.ts';
import type { FrameRange } from './film.ts';
import { examples, loadScene, parseNumber, parseSize, type SceneFlags, sceneCommand } from './options.ts';
import { newOutput, requireExtension } from './output.ts';

interface Flags extends SceneFlags, Pick<AnimationOptions, 'motion' | 'frames' | 'fps'> {
  output?: string;
  range?: FrameRange;
  threads?: number;
}

export function addAnimate(program: Command): void {
  sceneCommand(program, 'animate', 'draw a looping GIF, or numbered PNGs')
    .option('-o, --output <file>', 'name.gif (the default) or - for a GIF; name.png for name-0001.png and so on')
    .addOption(new Option('--motion <name>', 'what moves').choices(MOTIONS).default('turntable'))
    .option('--frames <n>', "in the whole film (default: the motion's own pace)", parseNumber)
    .option('--fps <n>', 'frames a second (default: 25)', parseNumber)
    .option('--range <first-last>', 'draw only these frames, from 1: 1-40, 41- or 7', parseRange)
    .option('--threads <n>', 'that draw frames (default: one for each core)', parseThreads)
    .option('--size <WxH>', 'in pixels', parseSize)
    .addHelpText(
      'after',
      examples(
        'ramure animate oak -o oak.gif --size 480x360',
        'ramure animate maple -o year.gif --motion seasons --set backdrop=none',
        'ramure animate valley -o flight/frame.png --motion flyover --range 301-',
      ),
    )
    .action(animate);
}

async function animate(name: string, { output = newOutput(name, '.gif'), ...rest }: Flags): Promise<void> {
  const { motion, frames, fps, range, threads, ...flags } = rest;
  requireExtension(output, 'gif', 'png');
  const { scene, assets, inputs } = await loadScene(name, flags, { defaults: { visibility: 'depth' } });
  const { writeFilm } = await import('./film.ts');
  const options = { assets, motion, frames, fps, visibility: scene.visibility };
  await writeFilm({ scene, options, output }, inputs, range, threads ?? availableParallelism());
}

function parseRange(text: string): FrameRange {
  const [first, dash, last] = /^([1-9]\d*)(-?)(\d*)$/.exec(text)?.slice(1) ?? [];
  const range = { first: Number(first), last: dash && !last ? undefined : Number(last || first) };
  if (!first || range.first > (range.last ?? Infinity))
    throw new InvalidArgumentError('Expected frames such as 1-40, 41- or 7.');
  return range;
}

function parseThreads(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Expected a whole number from 1 up.');
  return Math.min(Number(text), availableParallelism());
}
