import { resolveScene } from '../../scene/resolve.ts';
import type { TreeSection } from '../../scene/tree-params.ts';
import { h } from '../dom.ts';
import { drawPreview, watchInSight } from '../previews/previews.ts';
import type { State, ViewerStore } from '../state.ts';
import { type Path, treeAt } from '../work/edit.ts';

/** The reference leaf alone, seen face on, as its controls change it. */
export function leafPreview(store: ViewerStore, tree: Path): HTMLElement {
  const canvas = h('canvas', { class: 'preview leaf', role: 'img', 'aria-label': 'The reference leaf' });
  const sceneIn = (state: State) => leafScene(treeAt(state, tree), state.work.scene.seed);
  watchInSight(store, canvas, sceneIn, (state) => drawPreview(store, canvas, resolveScene(sceneIn(state))));
  return canvas;
}

const leafScene = ({ leaf, foliage }: TreeSection, seed: number) => ({
  subject: 'leaf',
  seed,
  tree: { leaf, foliage: { summer: foliage.summer } },
  camera: { azimuth: 0, elevation: 0, projection: 'orthographic' },
  backdrop: 'none',
});
