// Shares an animation's frames among threads, and writes what they draw.
import { Worker } from 'node:worker_threads';
import { type Remote, wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { type GifPicture, joinGif } from '../formats/gif.ts';
import { counted, extensionOf } from '../formats/text.ts';
import { requireGifFits } from '../jobs/animate.ts';
import { InputError } from '../params/input-error.ts';
import { requireSpared, withoutExtension, writeOutput } from './files.ts';
import type { Film, FilmWorker } from './film-worker.ts';
import { withProgress } from './progress.ts';

/** Counted from 1, as the files are. Without `last`, to the end. */
export interface FrameRange {
  first: number;
  last?: number;
}

/** Returns a line on what was written. It refuses to replace any of `inputs`. */
export async function writeFilm(
  film: Film,
  inputs: string[],
  range: FrameRange = { first: 1 },
  threads: number,
): Promise<string> {
  const most = Math.min(range.last ?? Infinity, film.options.frames ?? Infinity) - range.first + 1;
  const workers = Array.from(
    { length: Math.max(Math.min(threads, most), 1) },
    () => new Worker(new URL(/* @vite-ignore */ './film-worker.js', import.meta.url)),
  );
  try {
    return await direct(
      film,
      inputs,
      range,
      workers.map((worker) => wrap<FilmWorker>(nodeEndpoint(worker))),
    );
  } finally {
    for (const worker of workers) worker.terminate();
  }
}

async function direct(film: Film, inputs: string[], range: FrameRange, crew: Remote<FilmWorker>[]): Promise<string> {
  const { scene, output } = film;
  const [{ length, fps }] = await Promise.all(crew.map((worker) => worker.open(film)));
  const { first, last = length } = range;
  if (Math.max(first, last) > length)
    throw new InputError(`--range goes past the film's last frame, which is ${length}.`);
  const count = last - first + 1;
  const isGif = extensionOf(output) === 'gif';
  if (isGif) requireGifFits(scene, count, fps);
  const numbered = (number: number) =>
    `${withoutExtension(output)}-${`${number}`.padStart(Math.max(4, `${length}`.length), '0')}.png`;
  const outputs = isGif ? [output] : Array.from({ length: count }, (_, i) => numbered(first + i));
  for (const input of inputs) requireSpared(input, outputs);

  const pictures: GifPicture[] = [];
  await withProgress('frames', (report) => {
    let [next, done] = [first, 0];
    report(done, count);
    const work = async (worker: Remote<FilmWorker>) => {
      while (next <= last) {
        const number = next++;
        if (isGif) pictures[number - first] = await worker.gifPicture(number - 1);
        else await writeOutput(numbered(number), await worker.png(number - 1));
        report(++done, count);
      }
    };
    return Promise.all(crew.map(work));
  });
  if (!isGif) return `${numbered(first)} to ${numbered(last)}: ${count} of ${length} frames`;
  await writeOutput(output, joinGif(pictures));
  return `${output}: ${counted(count, 'frame')}, ${fps} a second`;
}
