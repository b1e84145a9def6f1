// Shares an animation's frames among threads, and writes what they draw.
import { Worker } from 'node:worker_threads';
import { type Remote, wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { InputError } from '../core/input-error.ts';
import { type GifPicture, joinGif } from '../formats/gif.ts';
import { counted, extensionOf } from '../formats/text.ts';
import { requireGifFits } from '../jobs/film/animate.ts';
import type { Film, FilmWorker } from './film-worker.ts';
import { FrameFiles, frameName } from './frame-files.ts';
import { announce, isStream, requireInputsSpared, writeOutput } from './output.ts';
import { withProgress } from './progress.ts';
import { sceneForPicture, tellWhatToCopy } from './stored-scene.ts';

/** Counted from 1, as the files are. Without `last`, to the end. */
export interface FrameRange {
  first: number;
  last?: number;
}

type Threads = Remote<FilmWorker>[];

/** It refuses to replace any of `inputs`. */
export async function writeFilm(
  film: Film,
  inputs: string[],
  range: FrameRange = { first: 1 },
  threadCount: number,
): Promise<void> {
  const most = Math.min(range.last ?? Infinity, film.options.frames ?? Infinity) - range.first + 1;
  const workers = Array.from(
    { length: Math.max(Math.min(threadCount, most), 1) },
    () => new Worker(new URL(/* @vite-ignore */ './film-worker.js', import.meta.url)),
  );
  try {
    const threads = workers.map((worker) => wrap<FilmWorker>(nodeEndpoint(worker)));
    const [{ length, fps }] = await Promise.all(threads.map((thread) => thread.open(film)));
    const { first, last = length } = range;
    if (Math.max(first, last) > length)
      throw new InputError(`--range goes past the film's last frame, which is ${length}.`);
    const numbers = Array.from({ length: last - first + 1 }, (_, i) => first + i);
    if (extensionOf(film.output) === 'gif' || isStream(film.output))
      await writeGif(film, fps, numbers, inputs, threads);
    else await writePngs(film, length, numbers, inputs, threads);
  } finally {
    for (const worker of workers) worker.terminate();
  }
}

async function writeGif({ scene, output }: Film, fps: number, numbers: number[], inputs: string[], threads: Threads) {
  requireGifFits(scene, numbers.length, fps);
  requireInputsSpared(inputs, [output]);
  const pictures: GifPicture[] = [];
  await shareOut(numbers, threads, async (thread, number) => {
    pictures[number - numbers[0]] = await thread.gifPicture(number - 1, number === numbers[0]);
  });
  await writeOutput(output, joinGif(pictures));
  announce(output, `${counted(numbers.length, 'frame')}, ${fps} a second`);
}

async function writePngs(film: Film, length: number, numbers: number[], inputs: string[], threads: Threads) {
  const stored = sceneForPicture(frameName(film.output, length, numbers[0]), film.scene, tellWhatToCopy);
  const files = new FrameFiles(film.output, length, [stored, film.options.motion]);
  const { leftovers, strangers } = await files.survey(numbers);
  requireInputsSpared(inputs, [...numbers.map((number) => files.nameOf(number)), ...leftovers]);
  await shareOut(numbers, threads, async (thread, number) =>
    files.write(number, await thread.png(number - 1, files.nameOf(number))),
  );
  await files.remove(leftovers);

  if (strangers.length > 0) {
    const others = strangers.length > 1 ? ` and ${counted(strangers.length - 1, 'other')}` : '';
    console.error(`warning: named like this film's frames, but not part of it: ${strangers[0]}${others}.`);
  }
  const [first, last] = [numbers[0], numbers[numbers.length - 1]].map((number) => files.nameOf(number));
  const removed = leftovers.length > 0 ? `; removed ${counted(leftovers.length, 'frame')} of an earlier film` : '';
  console.log(`${first} to ${last}: ${numbers.length} of ${length} frames${removed}`);
}

/** Each thread takes the next frame as soon as it is free. */
function shareOut(numbers: number[], threads: Threads, draw: (thread: Threads[0], number: number) => Promise<void>) {
  return withProgress('frames', (report) => {
    const waiting = numbers.values();
    let done = 0;
    report(done, numbers.length);
    const work = async (thread: Threads[0]) => {
      for (const number of waiting) {
        await draw(thread, number);
        report(++done, numbers.length);
      }
    };
    return Promise.all(threads.map(work));
  });
}
