import type { Scene } from '../scene/schema.ts';
import type { World } from '../world/world.ts';
import { prefersStillness } from './dom.ts';
import type { Picture } from './drawing/picture.ts';
import type { Size } from './layout.ts';
import type { Settings } from './settings.ts';
import type { Store } from './store.ts';
import type { History, Project, Work } from './work/work.ts';

export type Tab = 'view' | 'gallery' | 'design' | 'text' | 'inspect' | 'files';

export interface State extends Settings, Project {
  /** The gesture that made the last step, which its further edits join. */
  gesture?: object;
  /** What to return to if the present work cannot be built, and the last work that could not. */
  fallback?: History;
  refusal?: { work: Work; reason: string };
  /** How many entries of the browser's history the viewer has made before this one, and the last that Redo reaches. */
  depth: number;
  redoDepth: number;

  /** The stage, in the screen's own pixels. */
  room: Size;
  /** A link's size for the frame, which stands in for the window's until that changes. */
  pinned?: Size;
  isPlaying: boolean;
  /** Whether a still picture is kept alive by colour cycling. */
  isCycling: boolean;
  /** What gestures do to the camera. */
  travel: 'orbit' | 'fly' | 'walk';
  /** What a press on a landscape does, and the place in `forest.trees` of the tree that it last took. */
  tool?: 'plant' | 'clear' | 'thicken' | 'lake';
  selected?: number;
  /** The species whose controls were last asked for. Each request is a new object. */
  designed?: { name: string };
  tab: Tab;
  /** The side that the blink view shows. */
  blink: number;
  /** The palette entry whose pixels are lit up. */
  highlight?: number;
  /** The pixel under the magnifier. */
  probe?: [x: number, y: number];

  /** The last world built, and the scene that it was built from. Drawing goes on with it while the next is made. */
  built?: { work: Work; scene: Scene; world: World };
  picture?: Picture;
  webgl2: 'usable' | 'lost' | 'failed' | 'missing';
  building?: Progress;
  isDrawing: boolean;
  /** The imports and exports that are under way. */
  tasks: Task[];
  /** A fault or a warning stays until it is dismissed, or the scene is changed. */
  notice?: { text: string; isFault?: boolean; isWarning?: boolean };
}

export interface Progress {
  task: string;
  /** From 0 to 1, if it is known. */
  share?: number;
}

export interface Task extends Progress {
  cancel(): void;
}

export type ViewerStore = Store<State>;

export const initialState = (project: Project, settings: Settings, room: Size, tab: Tab): State => ({
  ...settings,
  ...project,
  depth: 0,
  redoDepth: 0,
  room,
  isPlaying: false,
  isCycling: !prefersStillness(),
  travel: 'orbit',
  tab,
  blink: 0,
  isDrawing: false,
  webgl2: 'usable',
  tasks: [],
});

export const isBusy = ({ building, isDrawing }: State): boolean => isDrawing || building !== undefined;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Tells the user what went wrong. Closing a dialog is no fault. */
export function report(store: ViewerStore, error: unknown): void {
  if (error instanceof Error && error.name === 'AbortError') return;
  store.set({ notice: { text: messageOf(error), isFault: true } });
}

/** Does what the user asked for, and reports it if it fails. */
export async function attempt(store: ViewerStore, job: () => unknown): Promise<void> {
  try {
    await job();
  } catch (error) {
    report(store, error);
  }
}
