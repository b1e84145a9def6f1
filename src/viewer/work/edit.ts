// The ways in which the present scene is changed.
import { presets } from '../../scene/presets.ts';
import { resolveScene } from '../../scene/resolve.ts';
import type { Scene } from '../../scene/schema.ts';
import type { Camera } from '../../world/camera.ts';
import type { State, ViewerStore } from '../state.ts';
import { commit } from './history.ts';
import { isEqual } from './sharing.ts';
import { type Attachments, type History, type Work, withCamera, worksOf } from './work.ts';

export type Path = readonly (string | number)[];

const SEEDS = 1000;

/** Sets one field of the scene. If the schema refuses the value, it throws and changes nothing. */
export function edit(store: ViewerStore, path: Path, value: unknown, gesture?: object): void {
  const { work } = store.state;
  const changed = withValueAt(work.scene, path, value) as Scene;
  // The whole scene's season or wind is laid over its trees', as a file that extended it would do.
  const isClimate = path[0] === 'season' || path[0] === 'wind';
  const scene = isClimate
    ? resolveScene({ [path[0]]: valueAt(changed, [path[0]]) }, undefined, work.scene)
    : resolveScene(path[0] === 'forest' ? withSpeciesRecalled(changed, store.state) : changed);
  const text = isEqual(work.scene, scene) ? work.text : undefined;
  commit(store, { ...work, scene, text, fit: path[0] === 'display' ? undefined : work.fit }, gesture);
}

/** Every species that this scene has had, as it last was. A scene itself holds only those that its forest names. */
export function knownSpecies(history: History): NonNullable<Scene['species']> {
  const works = worksOf(history).filter(({ origin }) => origin.name === history.work.origin.name);
  return Object.fromEntries(works.flatMap(({ scene }) => Object.entries(scene.species ?? {})));
}

function withSpeciesRecalled(scene: Scene, history: History): Scene {
  const named = new Set([...scene.forest.species, ...scene.forest.trees].map(({ preset }) => preset));
  const species = Object.entries(knownSpecies(history)).filter(([name]) => named.has(name));
  return { ...scene, species: Object.fromEntries(species) };
}

/**
 * The present work with a new version of its scene, from the editor or from a file. `before` is the camera of the
 * version that this one was made from: if that is unchanged, the viewpoint stays where the user has taken it.
 */
export function revised({ work }: State, next: { name: string; scene: Scene } & Attachments, before: Camera): Work {
  const { name, scene, files, assets } = next;
  const fit = isEqual(work.scene.display, scene.display) ? work.fit : undefined;
  const keepsView = scene.subject === work.scene.subject && isEqual(before, scene.camera);
  const camera = keepsView ? work.origin.camera : scene.camera;
  const origin = keepsView && name === work.origin.name ? work.origin : { name, camera };
  return withCamera({ scene, files, assets, origin, fit }, keepsView ? work.scene.camera : camera);
}

/** A scene that brings no palette of its own is drawn in the user's, if they have loaded one. */
export function inPaletteOf({ work }: State, scene: Scene): Scene {
  // Lists of entries name the ramps of one scene.
  const { ramps: _, ...palette } = work.scene.palette;
  return palette.colours && !scene.palette.colours ? { ...scene, palette } : scene;
}

export function moveCamera(store: ViewerStore, camera: Camera): void {
  const { work } = store.state;
  if (!isEqual(work.scene.camera, camera)) store.set({ work: withCamera(work, camera), isModified: true });
}

/** Any seed but this one, and short enough to remember. */
export const anotherSeed = (seed: number): number => (seed + 1 + Math.floor(Math.random() * (SEEDS - 1))) % SEEDS;

export const reseed = (store: ViewerStore): void => edit(store, ['seed'], anotherSeed(store.state.work.scene.seed));

export const isPreset = (name: string): boolean => presets.some((preset) => preset.name === name);

/** "relief.strata.*.name". A forest's species goes by the same patterns as the lone tree. */
export const patternOf = (path: Path): string =>
  (path[0] === 'species' ? ['tree', ...path.slice(2)] : path)
    .map((step) => (typeof step === 'number' ? '*' : step))
    .join('.');

/** The tree at a path: the lone one, or a species. One that has just been removed gives way to the lone one. */
export const treeAt = ({ work: { scene } }: State, path: Path) => (valueAt(scene, path) ?? scene.tree) as Scene['tree'];

export const valueAt = (whole: unknown, path: Path): unknown =>
  path.reduce((part, step) => (part as Record<string, unknown> | undefined)?.[step], whole);

/** A copy with one value changed. */
export function withValueAt(whole: unknown, [step, ...rest]: Path, value: unknown): unknown {
  if (step === undefined) return value;
  const part = withValueAt(valueAt(whole, [step]), rest, value);
  return Array.isArray(whole) ? whole.with(Number(step), part) : { ...(whole as object), [step]: part };
}
