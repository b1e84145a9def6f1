// What the state means for the picture.
import { driftedOn, isCycle, moved } from '../jobs/film/motion.ts';
import type { Scene } from '../scene/schema.ts';
import { viewOf } from '../scene/view.ts';
import type { Keyframe } from '../world/camera.ts';
import { cameraAlong } from '../world/path.ts';
import { frameFilling, type Size } from './layout.ts';
import type { Side } from './settings.ts';
import type { State } from './state.ts';

/** The scene at the size and the moment that are on show. */
export function shownScene(state: State): Scene {
  const { work, playback, built } = state;
  const scene = { ...work.scene, display: frameSize(state) };
  if (!playback || playback.play === 'paint') return scene;
  if (isCycle(playback.play)) return moved(scene, playback.play, playback.share, work.assets);
  const course = courseOf(state);
  if (!course || !built) return scene;
  return {
    ...driftedOn(scene, course, playback.share),
    camera: cameraAlong(course, playback.share, built.world.framing, viewOf(scene)),
  };
}

/** The same at its own size, which does not depend on the window. */
export const unfittedScene = (state: State): Scene => shownScene({ ...state, work: { ...state.work, fit: undefined } });

export function frameSize({ work, pinned, room, view }: State): Size {
  return work.fit ? (pinned ?? frameFilling(room, work.fit, view === 'side-by-side')) : work.scene.display;
}

/** The camera path that is being followed, if any. */
export function courseOf({ work, playback, built }: State): Keyframe[] | undefined {
  if (built?.work.origin !== work.origin) return undefined;
  if (playback?.play === 'flyover') return built.world.framing.flyover;
  return playback?.play === 'path' ? work.scene.path : undefined;
}

/** One side or two. Software stands in for WebGL2 where there is none. */
export function shownSides({ view, sides, webgl2 }: State): Side[] {
  const wanted: Side[] = view === 'software' || view === 'webgl2' ? [{ renderer: view }] : sides;
  return webgl2 === 'usable' ? wanted : wanted.map((side) => ({ ...side, renderer: 'software' }));
}

/** The share of its work that the software renderer does, while it is being watched. */
export const paintedShare = ({ playback }: State): number | undefined =>
  playback?.play === 'paint' ? playback.share : undefined;

/** The difference view shows palette indices, so nothing in it is unquantised. */
export const canUnquantise = (state: State): boolean =>
  state.view !== 'difference' && shownSides(state).some(({ renderer }) => renderer === 'webgl2');
