import { resolveScene } from '../../scene/resolve.ts';
import type { Camera } from '../../world/camera.ts';
import { report, type ViewerStore } from '../state.ts';
import { commit } from './history.ts';

export type Path = readonly (string | number)[];

const POSE = ['camera.azimuth', 'camera.elevation', 'camera.zoom', 'camera.target'];
const SEEDS = 1000;

/** Sets one field of the scene. A value that the schema refuses is reported, and changes nothing. */
export function edit(store: ViewerStore, path: Path, value: unknown): void {
  const { work } = store.state;
  const field = path.join('.');
  try {
    const scene = resolveScene(withValueAt(work.scene, path, value), { name: 'Not changed' });
    if (POSE.includes(field)) moveCamera(store, scene.camera);
    else commit(store, { ...work, scene }, typeof value === 'boolean' || field === 'seed' ? undefined : field);
    if (path[0] === 'display') store.set({ fitted: undefined });
  } catch (error) {
    report(store, error);
  }
}

export function moveCamera(store: ViewerStore, camera: Camera): void {
  const { work } = store.state;
  store.set({ work: { ...work, scene: { ...work.scene, camera } } });
}

/** Any seed but the present one, and short enough to remember. */
export function reseed(store: ViewerStore): void {
  edit(store, ['seed'], (store.state.work.scene.seed + 1 + Math.floor(Math.random() * (SEEDS - 1))) % SEEDS);
}

export const valueAt = (whole: unknown, path: Path): unknown =>
  path.reduce((part, step) => (part as Record<string, unknown> | undefined)?.[step], whole);

/** A copy with one value changed. */
export function withValueAt(whole: unknown, [step, ...rest]: Path, value: unknown): unknown {
  if (step === undefined) return value;
  const part = withValueAt(valueAt(whole, [step]), rest, value);
  return Array.isArray(whole) ? whole.with(Number(step), part) : { ...(whole as object), [step]: part };
}
