// Undo and redo. An edit is a step of its project, and opening another project is a step of the browser's history.
// Moving the camera by a gesture is neither.
import type { State, ViewerStore } from '../state.ts';
import { sharing } from './sharing.ts';
import { type History, type Project, projectOf, type Work, withCamera } from './work.ts';

const LONGEST_HISTORY = 100;

/** Makes `wanted` the present. Edits that give the same `gesture`, as those of one drag do, are a single step. */
export function commit(store: ViewerStore, wanted: Work, gesture?: object): void {
  const { state } = store;
  const { work: present, past, future } = state;
  const work = { ...wanted, scene: sharing(present.scene, wanted.scene) };
  store.set({ notice: undefined });
  if ((['scene', 'files', 'origin', 'fit', 'text'] as const).every((key) => work[key] === present[key])) return;
  if (!gesture || gesture !== state.gesture) {
    const setsCamera = work.origin !== present.origin || work.scene.camera !== present.scene.camera;
    store.set({
      past: [...past, { work: present, setsCamera }].slice(-LONGEST_HISTORY),
      fallback: { work: present, past, future },
    });
  }
  store.set({ ...showing(state, work), future: [], gesture, redoDepth: 0, isModified: true });
}

/** Shows a project in the present entry of the browser's history. */
export function showProject(store: ViewerStore, project: Project): void {
  const { state } = store;
  store.set({
    ...projectOf(project),
    ...showing(state, project.work),
    fallback: undone(project) ?? projectOf(state),
    gesture: undefined,
    pinned: undefined,
    notice: undefined,
  });
}

/** Shows a project in a new entry, so that Back returns to the present one. */
export function openProject(store: ViewerStore, project: Project, address = location.pathname): void {
  const depth = store.state.depth + 1;
  history.pushState({ id: project.id, depth }, '', address);
  showProject(store, project);
  store.set({ depth, redoDepth: 0 });
}

export const canUndo = ({ past, depth }: State): boolean => past.length > 0 || depth > 0;

export const canRedo = ({ future, depth, redoDepth }: State): boolean => future.length > 0 || depth < redoDepth;

export function undo(store: ViewerStore): void {
  const { work, future, depth, redoDepth } = store.state;
  const earlier = undone(store.state);
  if (earlier) goTo(store, earlier, { work, past: earlier.past, future });
  else if (depth > 0) {
    store.set({ depth: depth - 1, redoDepth: Math.max(redoDepth, depth) });
    history.back();
  }
}

export function redo(store: ViewerStore): void {
  const { work, past, depth, redoDepth } = store.state;
  const later = redone(store.state);
  if (later) goTo(store, later, { work, past, future: later.future });
  else if (depth < redoDepth) {
    store.set({ depth: depth + 1 });
    history.forward();
  }
}

/** Hears that a work has been built. It is now the one to fall back on, and its text is no longer a draft. */
export function accept(store: ViewerStore, { work, past, future }: History): void {
  const { state } = store;
  if (state.past === past) store.set({ fallback: { work, past, future } });
  if (state.draft && state.draft.source === work.text?.source) store.set({ draft: undefined });
}

/** Hears that a work cannot be built. Unless the user has moved on, all is as if it had never been asked for. */
export function refuse(store: ViewerStore, failed: Work, reason: string): void {
  const { work, fallback } = store.state;
  if (work !== failed) return;
  store.set({ playback: undefined, isPlaying: false, refusal: { work, reason } });
  if (fallback && fallback.work !== work) goTo(store, fallback, undone(fallback));
}

function goTo(store: ViewerStore, target: History, fallback?: History): void {
  store.set({ isModified: true, ...target, ...showing(store.state, target.work), fallback, gesture: undefined });
}

function undone({ work, past, future }: History): History | undefined {
  const step = past.at(-1);
  if (!step) return undefined;
  const { setsCamera } = step;
  return {
    work: setsCamera ? step.work : withCamera(step.work, work.scene.camera),
    past: past.slice(0, -1),
    future: [...future, { work, setsCamera }],
  };
}

/** Redo is Undo with the two lists exchanged. */
function redone({ work, past, future }: History): History | undefined {
  const mirrored = undone({ work, past: future, future: past });
  return mirrored && { work: mirrored.work, past: mirrored.future, future: mirrored.past };
}

/** Another scene ends whatever was playing or being done. A tree stays selected only while the list keeps its length. */
function showing(state: State, work: Work): Partial<State> {
  const [before, after] = [state.work, work].map(
    ({ scene }) => scene.subject === 'landscape' && scene.forest.trees.length,
  );
  if (work.origin === state.work.origin)
    return { work, ...(before !== after && { selected: undefined }), ...(after === false && { tool: undefined }) };
  const idle = { playback: undefined, isPlaying: false, tool: undefined, selected: undefined, designed: undefined };
  return { work, travel: 'orbit', ...idle };
}
