// The changes that can be made to the trees that a scene lists.
import type { PlacedTree } from '../../scene/landscape-params.ts';
import { resolveScene } from '../../scene/resolve.ts';
import type { State, ViewerStore } from '../state.ts';
import { anotherSeed, edit, isPreset } from '../work/edit.ts';
import { commit } from '../work/history.ts';

const TURN_STEP = 45;

export const selectedTree = ({ work: { scene }, selected }: State): PlacedTree | undefined =>
  scene.subject === 'landscape' ? scene.forest.trees[selected ?? -1] : undefined;

export const toCentimetres = (x: number, z: number): [number, number] => [
  Math.round(100 * x) / 100,
  Math.round(100 * z) / 100,
];

/** Each faces its own way, so that trees of one variant do not look alike. */
export function plant(store: ViewerStore, at: PlacedTree['at'], preset: string): void {
  const { trees } = store.state.work.scene.forest;
  edit(store, ['forest', 'trees'], [...trees, { at, preset, turn: Math.floor(360 * Math.random()) }]);
  store.set({ selected: trees.length });
}

export function changeSelected(store: ViewerStore, changes: Partial<PlacedTree>, gesture?: object): void {
  const tree = selectedTree(store.state);
  if (tree) edit(store, ['forest', 'trees', store.state.selected as number], { ...tree, ...changes }, gesture);
}

export const turnSelected = (store: ViewerStore): void =>
  changeSelected(store, { turn: ((selectedTree(store.state)?.turn ?? 0) + TURN_STEP) % 360 });

export const reseedSelected = (store: ViewerStore): void =>
  changeSelected(store, { seed: anotherSeed(selectedTree(store.state)?.seed ?? 0) });

/** A tree without a seed takes its variant from its place in the list, so those that move up are given theirs. */
export function deleteSelected(store: ViewerStore): void {
  const { selected = -1, work } = store.state;
  const { trees, variants } = work.scene.forest;
  const pinned = trees.map((tree, place) =>
    place > selected && tree.preset && !tree.file ? { seed: (place % variants) + 1, ...tree } : tree,
  );
  edit(store, ['forest', 'trees'], pinned.toSpliced(selected, 1));
  store.set({ selected: undefined });
}

/** Gives the tree a species of its own, unless it has one, and opens that species' controls. */
export function designSelected(store: ViewerStore): void {
  const { work, selected = -1 } = store.state;
  const { forest, species = {} } = work.scene;
  const tree = forest.trees[selected];
  const file = tree.file ?? (tree.preset ? undefined : forest.species[0].file);
  const present = tree.preset ?? forest.species[0].preset ?? 'tree';
  const fromFile = file ? work.assets.trees?.get(file) : undefined;
  if (file && !fromFile) throw new Error('This tree is a flat image, so it has nothing to design.');
  const users = [...forest.species, ...forest.trees].filter(({ preset }) => preset === present);
  let name = present;
  if (file || users.length > 1 || !tree.preset) {
    for (let copy = 2; name in species || isPreset(name); copy++) name = `${present.replace(/-\d+$/, '')}-${copy}`;
    const own = { ...tree, preset: name, file: undefined, seed: tree.seed ?? fromFile?.seed };
    const scene = resolveScene({
      ...work.scene,
      forest: { ...forest, trees: forest.trees.with(selected, JSON.parse(JSON.stringify(own))) },
      species: { ...species, [name]: fromFile?.section ?? species[present] },
    });
    commit(store, { ...work, scene, text: undefined });
  }
  store.set({ tab: 'design', designed: { name } });
}
