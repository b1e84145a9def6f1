// What is behind the picture: its pixels, its palette, its shadow maps and its facets.
import { h } from '../dom.ts';
import { benchmark } from '../inspector/benchmark.ts';
import { facetCounts } from '../inspector/facets.ts';
import { magnifier } from '../inspector/magnifier.ts';
import { paletteGrid } from '../inspector/palette.ts';
import { shadowMaps } from '../inspector/shadow-maps.ts';
import type { ViewerStore } from '../state.ts';

export function mountPanel(store: ViewerStore, panel: HTMLElement): void {
  const section = (title: string, hint: string, content: HTMLElement) =>
    h('section', {}, h('h2', {}, title), h('p', { class: 'hint' }, hint), content);
  panel.append(
    section('Magnifier', 'Point at the picture, or tap it.', magnifier(store)),
    section('Palette', 'Point at an entry to light up its pixels.', paletteGrid(store)),
    section('Shadow map', 'The sun’s own Z-buffer: nearer is lighter.', shadowMaps(store)),
    section('Facets', 'What became of the triangles, as the software renderer counts them.', facetCounts(store)),
    section('Benchmark', 'Times both renderers on this machine, and compares their frames.', benchmark(store)),
  );
}
