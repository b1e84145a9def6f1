import { figure } from '../../formats/text.ts';
import type { FacetCounts } from '../../render/software/assembler.ts';
import { h } from '../dom.ts';
import { paintedShare } from '../shown.ts';
import { VISIBILITIES } from '../stage/captions.ts';
import type { ViewerStore } from '../state.ts';
import { rowOf, watchPicture } from './sides.ts';

type Row = [heading: string, count: (counts: FacetCounts) => number, tip: string];

const unseen = ({ built, included, common, backFacing, drawn }: FacetCounts): number =>
  built - included - common - backFacing - drawn;

/** The first rows are a subtraction. */
const rowsOf = (isStopped: boolean): Row[] => [
  ['Built', ({ built }) => built, 'Every triangle of the cones, leaves and land'],
  ['− Included', ({ included }) => included, 'Inside a thicker cone (§7.3.3.3)'],
  ['− Common', ({ common }) => common, 'Of a fork’s back cone, and shared with its front cone'],
  ['− Back-facing', ({ backFacing }) => backFacing, 'Turned away from the eye'],
  [
    isStopped ? '− Unseen so far' : '− Unseen',
    unseen,
    'Outside the picture, or between the centres of its pixels, or replaced by a splat',
  ],
  ['= Drawn', ({ drawn }) => drawn, 'Cut into rows of pixels'],
  ['Lines', ({ lines }) => lines, 'Twigs, dashes, veins and outlines that were drawn'],
  ['Splats', ({ splats }) => splats, 'Far sprays of leaves that were drawn as pictures'],
  ['Tree images', ({ cards }) => cards, 'Far trees that were drawn as pictures'],
];

export function facetCounts(store: ViewerStore): HTMLElement {
  const table = h('table', { class: 'readings facets' });
  const none = h('p', { class: 'reading' }, 'The GPU keeps no count. Show the software renderer.');
  watchPicture(store, ({ shots }, state) => {
    const counting = shots.flatMap(({ counts, visibility }) => (counts ? [{ counts, visibility }] : []));
    const methods = counting.map(({ visibility }) => VISIBILITIES[visibility]);
    const rows = rowsOf((paintedShare(state) ?? 1) < 1).map(([heading, count, tip]) => {
      const figures = counting.map(({ counts }) => figure(count(counts)));
      return rowOf(heading, figures, tip);
    });
    table.hidden = counting.length === 0;
    none.hidden = !table.hidden;
    table.replaceChildren(rowOf('Hidden faces', methods), ...rows);
  });
  return h('div', {}, table, none);
}
