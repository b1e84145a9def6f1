import { merge } from '../scene/merge.ts';
import { resolveScene } from '../scene/resolve.ts';
import type { Camera } from '../world/camera.ts';
import type { Frame } from '../world/frame.ts';
import type { Scheduler } from './drawing/scheduler.ts';
import { oneAtATime } from './latest.ts';
import { unfittedScene } from './shown.ts';
import { report, type ViewerStore } from './state.ts';
import { attachmentsOf } from './tasks/attachments.ts';
import { commit } from './work/history.ts';
import { workOf } from './work/work.ts';

/** `window.ramure`. Calls take effect in the order in which they are made. */
export interface Script {
  /** Resolves when the scene is on screen, at its own size. `files` are those that it names. */
  load(scene: object, files?: Record<string, Uint8Array<ArrayBuffer>>): Promise<void>;
  /** Draws the scene anew, at its own size. What is on screen does not change. */
  capture(renderer: 'software' | 'webgl2', camera?: Partial<Camera>): Promise<Frame>;
  /** Shows a fault to the user. */
  report(message: string): void;
}

declare global {
  interface Window {
    ramure: Script;
  }
}

export function scriptOf(store: ViewerStore, scheduler: Scheduler, started: Promise<void>): Script {
  const inTurn = oneAtATime();
  inTurn(() => started);

  async function load(input: object, bytes: Record<string, Uint8Array<ArrayBuffer>>): Promise<void> {
    try {
      const scene = resolveScene(input);
      const files = new Map(Object.entries(bytes).map(([name, content]) => [name, new Blob([content])]));
      const name = 'extends' in input ? String(input.extends) : 'scene';
      commit(store, workOf(name, scene, await attachmentsOf(store, scene, files)));
      await scheduler.settled();
    } catch (error) {
      report(store, error);
      throw error;
    }
  }

  function capture(renderer: string, camera: Partial<Camera>): Promise<Frame> {
    if (renderer !== 'software' && renderer !== 'webgl2') {
      throw new TypeError(`Expected the renderer "software" or "webgl2", not ${JSON.stringify(renderer)}.`);
    }
    const scene = resolveScene(merge(unfittedScene(store.state), { camera }));
    return scheduler.capture(renderer, scene, store.state.work.assets);
  }

  return {
    load: (scene, files = {}) => inTurn(() => load(scene, files)),
    capture: (renderer, camera = {}) => inTurn(async () => capture(renderer, camera)),
    report: (message) => report(store, message),
  };
}
