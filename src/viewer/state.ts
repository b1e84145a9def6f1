import type { Scene } from '../scene/schema.ts';
import type { World } from '../world/world.ts';
import type { Picture } from './drawing/picture.ts';
import type { Settings } from './settings.ts';
import type { Store } from './store.ts';
import type { Work } from './work/work.ts';

export type Tab = 'gallery' | 'design' | 'inspect' | 'files';

export interface State extends Settings {
  work: Work;
  past: Work[];
  future: Work[];
  /** Edits of one field that follow each other closely are undone together. */
  lastEdit?: { field: string; time: number };
  isPlaying: boolean;
  isFlying: boolean;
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
  webgl2: 'usable' | 'lost' | 'missing';
  building?: Progress;
  isDrawing: boolean;
  /** An import or an export that is under way. */
  errand?: Progress & { cancel(): void };
  notice?: { text: string; isFault?: boolean };
}

export interface Progress {
  task: string;
  /** From 0 to 1, if it is known. */
  share?: number;
}

export type ViewerStore = Store<State>;

export const initialState = (work: Work, settings: Settings): State => ({
  ...settings,
  work,
  past: [],
  future: [],
  isPlaying: false,
  isFlying: false,
  tab: 'design',
  blink: 0,
  isDrawing: false,
  webgl2: 'usable',
});

export const isBusy = ({ building, isDrawing }: State): boolean => isDrawing || building !== undefined;

/** Tells the user what went wrong. Closing a dialog is no fault. */
export function report(store: ViewerStore, error: unknown): void {
  if (error instanceof Error && error.name === 'AbortError') return;
  store.set({ notice: { text: error instanceof Error ? error.message : String(error), isFault: true } });
}

/** Does what the user asked for, and reports it if it fails. */
export async function attempt(store: ViewerStore, job: () => unknown): Promise<void> {
  try {
    await job();
  } catch (error) {
    report(store, error);
  }
}
