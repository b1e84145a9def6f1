import { figure } from '../../formats/text.ts';
import type { FacetCounts } from '../../software/assembler.ts';
import { h } from '../dom.ts';
import { VISIBILITIES } from '../stage/captions.ts';
import type { ViewerStore } from '../state.ts';
import { rowOf, watchPicture } from './sides.ts';

const ROWS: Record<keyof FacetCounts, [heading: string, tip: string]> = {
  built: ['Built', 'Every triangle of the cones, leaves and land'],
  included: ['Removed as included', 'Inside a thicker cone (§7.3.3.3)'],
  common: ['Removed as common', 'Of a fork’s back cone, and shared with its front cone'],
  backFacing: ['Back-facing', 'Turned away from the eye'],
  drawn: ['Drawn', 'Cut into rows of pixels; lines and tree images count too'],
};

export function facetCounts(store: ViewerStore): HTMLElement {
  const table = h('table', { class: 'readings' });
  const none = h('p', { class: 'reading' }, 'The GPU keeps no count. Show the software renderer.');
  watchPicture(store, ({ shots }) => {
    const counting = shots.flatMap(({ counts, visibility }) => (counts ? [{ counts, visibility }] : []));
    table.hidden = counting.length === 0;
    none.hidden = !table.hidden;
    table.replaceChildren(
      rowOf(
        'Hidden faces',
        counting.map(({ visibility }) => VISIBILITIES[visibility]),
      ),
      ...Object.entries(ROWS).map(([name, [heading, tip]]) =>
        rowOf(
          heading,
          counting.map(({ counts }) => figure(counts[name as keyof FacetCounts])),
          tip,
        ),
      ),
    );
  });
  return h('div', {}, table, none);
}
