// What the user is working on: a project, which is the present work and the steps that lead to it and from it.
import type { Assets } from '../../scene/assets.ts';
import { resolveScene } from '../../scene/resolve.ts';
import type { Scene } from '../../scene/schema.ts';
import type { Camera } from '../../world/camera.ts';

export const FIRST_PRESET = 'oak';

/** Files by the names that a scene gives them. */
export type Files = ReadonlyMap<string, Blob>;

/** The files that a scene needs, and what was read from them. */
export interface Attachments {
  files: Files;
  assets: Assets;
}

/** All that one Undo brings back. */
export interface Work extends Attachments {
  scene: Scene;
  /** The title, and the camera that Reset returns to. It stays the same object until the scene is replaced. */
  origin: { name: string; camera: Camera };
  /** The frame fills the window, with pixels this many times their usual size. Absent, it has the scene's own size. */
  fit?: number;
  /** What was typed to give this scene, with its comments and its `extends`. */
  text?: SceneText;
}

export interface SceneText {
  source: string;
  /** The camera that the text gave before it was last edited. While it still gives that one, the viewpoint is kept. */
  camera: Camera;
}

export interface Step {
  work: Work;
  /** Whether going to this step brings back its camera. Otherwise the camera stays where the user has taken it. */
  setsCamera: boolean;
}

export interface History {
  work: Work;
  /** In both lists, the last step is the one next to the present. */
  past: Step[];
  future: Step[];
}

/** What one entry of the browser's history shows, and one card of the shelf holds. */
export interface Project extends History {
  id: string;
  /** Text that has been typed, and not yet applied. */
  draft?: SceneText;
  /** The file that `ramure view` last put here. */
  followed?: { name: string; version: string };
  /** Whether it holds anything that neither its address nor the shelf did when it was opened. */
  isModified: boolean;
  /** Another tab has it open, so changes go to a copy. */
  isBorrowed?: boolean;
  /** What the browser failed to keep, the last time that it was asked to. */
  unstored?: 'files' | 'all';
}

export const NO_ATTACHMENTS: Attachments = { files: new Map(), assets: {} };

export const workOf = (name: string, scene: Scene, attachments = NO_ATTACHMENTS): Work => ({
  scene,
  files: attachments.files,
  assets: attachments.assets,
  origin: { name, camera: scene.camera },
});

export const presetWork = (name = FIRST_PRESET): Work => ({ ...workOf(name, resolveScene({ extends: name })), fit: 1 });

export const withCamera = (work: Work, camera: Camera): Work => ({ ...work, scene: { ...work.scene, camera } });

export const newId = (): string => crypto.getRandomValues(new Uint32Array(3)).join('-');

export const newProject = (work: Work, isModified = false): Project => ({
  id: newId(),
  work,
  past: [],
  future: [],
  isModified,
});

/** Every key is there, even if undefined, so that setting these in the store leaves nothing of another project. */
export function projectOf(project: Project): Project {
  const { id, work, past, future, draft, followed, isModified, isBorrowed, unstored } = project;
  return { id, work, past, future, draft, followed, isModified, isBorrowed, unstored };
}

export const worksOf = ({ past, work, future }: History): Work[] => [
  ...[...past, ...future].map((step) => step.work),
  work,
];
