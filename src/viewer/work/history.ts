// Undo and redo. Moving the camera is not a step, and undoing an edit leaves the camera where it is.
import type { ViewerStore } from '../state.ts';
import { presetWork, type Work } from './work.ts';

const LONGEST_HISTORY = 100;
const GESTURE_MILLISECONDS = 700;

/** Makes `work` the present. `field` names what was edited, so that dragging its slider is a single step. */
export function commit(store: ViewerStore, work: Work, field?: string): void {
  const { past, lastEdit, work: present } = store.state;
  const time = performance.now();
  const goesOn = lastEdit !== undefined && lastEdit.field === field && time - lastEdit.time < GESTURE_MILLISECONDS;
  store.set({
    ...becoming(store, work),
    past: goesOn ? past : [...past, present].slice(-LONGEST_HISTORY),
    future: [],
    notice: undefined,
    lastEdit: field === undefined ? undefined : { field, time },
  });
}

export function undo(store: ViewerStore): void {
  const { past, work, future } = store.state;
  if (past.length > 0) goTo(store, past[past.length - 1], past.slice(0, -1), [work, ...future]);
}

export function redo(store: ViewerStore): void {
  const { past, work, future } = store.state;
  if (future.length > 0) goTo(store, future[0], [...past, work], future.slice(1));
}

/** Goes back from a scene that cannot be built to the last one that could, unless the user has moved on. */
export function retreat(store: ViewerStore, failed: Work): void {
  const { work, past, future, built } = store.state;
  if (work !== failed) return;
  const good = built?.work ?? presetWork();
  goTo(store, good, past.at(-1) === good ? past.slice(0, -1) : past, future);
  store.set({ playback: undefined, isPlaying: false });
}

function goTo(store: ViewerStore, work: Work, past: Work[], future: Work[]): void {
  const kept = work.origin === store.state.work.origin ? withPoseOf(store.state.work, work) : work;
  store.set({ ...becoming(store, kept), past, future, lastEdit: undefined });
}

function withPoseOf(present: Work, work: Work): Work {
  const { projection, fieldOfView } = work.scene.camera;
  if (present.scene.camera === work.scene.camera) return work;
  return { ...work, scene: { ...work.scene, camera: { ...present.scene.camera, projection, fieldOfView } } };
}

/** Another scene ends whatever was playing. */
const becoming = (store: ViewerStore, work: Work) =>
  work.origin === store.state.work.origin ? { work } : { work, playback: undefined, isPlaying: false, isFlying: false };
