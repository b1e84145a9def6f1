import { resolveScene } from '../../scene/resolve.ts';
import { h } from '../dom.ts';
import { drawPreview, watchInSight } from '../previews/previews.ts';
import type { State, ViewerStore } from '../state.ts';

/** The reference leaf alone, seen face on, as its controls change it. */
export function leafPreview(store: ViewerStore): HTMLElement {
  const canvas = h('canvas', { class: 'preview leaf', role: 'img', 'aria-label': 'The reference leaf' });
  watchInSight(store, canvas, leafScene, (state) => drawPreview(store, canvas, resolveScene(leafScene(state))));
  return canvas;
}

const leafScene = ({ work: { scene } }: State) => ({
  subject: 'leaf',
  seed: scene.seed,
  tree: { leaf: scene.tree.leaf, foliage: { summer: scene.tree.foliage.summer } },
  camera: { azimuth: 0, elevation: 0, projection: 'orthographic' },
  backdrop: 'none',
});
