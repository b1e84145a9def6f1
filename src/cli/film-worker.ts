// One thread of `ramure animate`. It compresses its frames as well as drawing them.
import { type MessagePort, parentPort } from 'node:worker_threads';
import { deflateSync } from 'node:zlib';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { encodeGifPicture } from '../formats/gif.ts';
import { encodePng } from '../formats/png.ts';
import { Animation, type AnimationOptions } from '../jobs/film/animate.ts';
import type { Scene } from '../scene/schema.ts';
import { sceneForPicture } from './stored-scene.ts';

export interface Film {
  scene: Scene;
  options: AnimationOptions;
  output: string;
}

let animation: Animation;

const worker = {
  open(film: Film) {
    animation = new Animation(film.scene, film.options);
    return { length: animation.length, fps: animation.fps };
  },
  gifPicture: (index: number) => encodeGifPicture(animation.draw(index), index, animation.fps),
  png: (index: number, output: string) =>
    encodePng(animation.draw(index), sceneForPicture(output, animation.sceneAt(index)), deflateSync),
};

export type FilmWorker = typeof worker;

expose(worker, nodeEndpoint(parentPort as MessagePort));
