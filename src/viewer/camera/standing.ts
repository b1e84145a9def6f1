import { atan2, degrees } from '../../core/elementary.ts';
import { heading, type Vec3, vector } from '../../core/vector.ts';
import { viewOf } from '../../scene/view.ts';
import { cameraProjection, eyeDistance } from '../../world/camera.ts';
import { Ground } from '../../world/ground.ts';
import { stopPlaying } from '../playback.ts';
import { shownScene } from '../shown.ts';
import { groundUnder, pixelUnder } from '../stage/pointing.ts';
import type { ViewerStore } from '../state.ts';
import { edit } from '../work/edit.ts';
import { commit } from '../work/history.ts';
import { isEqual } from '../work/sharing.ts';
import { withCamera } from '../work/work.ts';
import { standingAt } from './moves.ts';

/** In degrees. A narrower lens is like walking with a telescope. */
const LEAST_FIELD = 50;
/** In metres: an eye that is no higher over its ground is on foot already. */
const ON_FOOT = 6;
/** Someone who arrives looks this many degrees up, and turns by one of these to see at least so far. */
const GAZE = { elevation: 7, metres: 60 };
const TURNS = [0, 30, -30, 60, -60, 90, -90, 135, -135, 180];
const SECONDS_BETWEEN_KEYFRAMES = 4;

/** Stands on the ground under a pointer, as a step that can be undone. Without one, it stands where the eye is, or else low in its view. */
export function goAndStand(store: ViewerStore, pointer?: MouseEvent): void {
  const { picture } = store.state;
  if (!picture) return;
  const view = viewOf(picture.scene);
  const { eye, right } = cameraProjection(picture.framing, view);
  const ground = new Ground(picture.framing.maps);
  const isHigh = ground.clearanceOf(eye) > ON_FOOT || view.camera.projection === 'orthographic';
  const pixel = pointer && pixelUnder(store.state, pointer);
  const spot = pixel
    ? groundUnder(store.state, pixel)
    : (isHigh && groundUnder(store.state, [view.width / 2, 0.8 * view.height])) || eye;
  if (!spot) return;
  if (store.state.playback?.play !== 'wind') stopPlaying(store);
  const lens = { ...view.camera, fieldOfView: Math.max(view.camera.fieldOfView, LEAST_FIELD) };
  const forward = openestNear(ground, spot, degrees(atan2(right[2], -right[0])));
  commit(store, withCamera(store.state.work, standingAt(picture.framing, lens, spot, forward)));
  store.set({ travel: 'walk' });
}

/** The direction nearest an azimuth in which no slope fills the view. */
function openestNear(ground: Ground, [x, , z]: Vec3, azimuth: number): Vec3 {
  const eye = vector(x, ground.eyeLevelAt(x, z), z);
  const turn = TURNS.find((own) => !ground.hit(eye, heading(azimuth + own, GAZE.elevation), GAZE.metres));
  return heading(azimuth + (turn ?? 0), GAZE.elevation);
}

/** A path needs two keyframes, so the first stands twice until there is another. */
export function addKeyframe(store: ViewerStore): void {
  const { picture, work } = store.state;
  if (!picture) return;
  const view = viewOf(shownScene(store.state));
  const { eye: centre, forward, perspective } = cameraProjection(picture.framing, view);
  const distance = eyeDistance(picture.framing, view);
  const ahead = (metres: number) => centre.map((from, axis) => Math.round(100 * (from + metres * forward[axis])) / 100);
  const here = perspective ? { eye: ahead(0), target: ahead(distance) } : { eye: ahead(-distance), target: ahead(0) };
  const path = work.scene.path ?? [{ time: 0, ...here }];
  const isDoubled = path.length === 2 && isEqual({ ...path[1], time: path[0].time }, path[0]);
  const kept = isDoubled ? path.slice(0, 1) : path;
  edit(store, ['path'], [...kept, { time: kept[kept.length - 1].time + SECONDS_BETWEEN_KEYFRAMES, ...here }]);
  const text = work.scene.path
    ? `The path has ${kept.length + 1} keyframes.`
    : 'The path starts here. Move on, and add the next keyframe.';
  store.set({ notice: { text } });
}
