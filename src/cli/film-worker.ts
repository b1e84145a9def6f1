// One thread of `ramure animate`. It compresses its frames as well as drawing them.
import { type MessagePort, parentPort } from 'node:worker_threads';
import { deflateSync } from 'node:zlib';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { encodePng } from '../formats/png.ts';
import { Animation, type AnimationOptions, gifPictureOf } from '../jobs/film/animate.ts';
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
  gifPicture: (index: number, isFirst: boolean) => gifPictureOf(animation, index, isFirst),
  png: (index: number, output: string) =>
    encodePng(animation.draw(index), sceneForPicture(output, animation.sceneAt(index)), deflateSync),
};

export type FilmWorker = typeof worker;

expose(worker, nodeEndpoint(parentPort as MessagePort));
