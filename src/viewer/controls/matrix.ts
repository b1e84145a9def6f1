// The matrix that the tree is grown from, beside the ramification matrix measured on the tree that it gave.

import { counted } from '../../formats/text.ts';
import type { TreeAnalysis } from '../../tree/analyse.ts';
import { h } from '../dom.ts';
import { inSpareTime, watchInSight } from '../previews/previews.ts';
import type { ViewerStore } from '../state.ts';
import { edit } from '../work/edit.ts';

type Kind = 'matrix' | 'evolution';

export function matrixEditor(store: ViewerStore, kind: Kind): HTMLElement {
  const path = ['tree', 'topology', kind];
  const current = () => store.state.work.scene.tree.topology[kind];
  const write = (matrix: number[][]) => edit(store, path, matrix);
  const [wanted, measured, summary] = [h('table'), h('table'), h('p', { class: 'hint' })];
  let analysis: TreeAnalysis | undefined;

  const cell = (row: number, column: number) => {
    if (kind === 'evolution' && column < row) return undefined;
    const input = h('input', {
      type: 'number',
      min: 0,
      max: 100,
      disabled: kind === 'matrix' ? row === 0 : row === current().length - 1,
      'aria-label': `Row ${row + 1}, column ${column + 1}, per cent`,
      change() {
        const share = input.valueAsNumber / 100;
        if (share >= 0 && share <= 1) write(current().with(row, withShare(current()[row], column, share)));
        showWanted();
      },
    });
    return input;
  };
  const showWanted = () => fill(wanted, kind === 'matrix' ? 'Wanted, %' : 'Evolution, %', current(), cell);
  store.watch(({ work }) => [JSON.stringify(work.scene.tree.topology[kind])], showWanted);

  const tools = h(
    'div',
    { class: 'row' },
    h('button', { click: () => write([...current(), [0, ...current()[current().length - 1]]]) }, 'Add a row'),
    h('button', { click: () => write(current().slice(0, -1)) }, 'Remove one'),
    h('button', { click: () => analysis && write(analysis.matrix) }, 'Use measured'),
  );
  const editor = h('div', { class: 'matrices' }, h('div', {}, wanted, measured), summary, kind === 'matrix' && tools);
  watchInSight(
    store,
    editor,
    ({ work: { scene } }) => [scene.seed, scene.tree],
    async ({ work: { scene, assets } }) => {
      const first = { ...scene, lineup: undefined };
      analysis = await inSpareTime(store, (previews) => previews.analyse(first, assets)).catch(() => undefined);
      fill(measured, 'Measured, %', analysis?.matrix ?? [], () => h('span'));
      summary.textContent = analysis ? summaryOf(analysis) : '';
    },
  );
  return editor;
}

/** A row with one share changed, and the others scaled so that it still sums to 1. */
export function withShare(row: number[], column: number, share: number): number[] {
  const others = row.reduce((sum, value, at) => (at === column ? sum : sum + value), 0);
  // When the others are all zero, the remainder goes to a neighbour.
  const heir = column + 1 < row.length ? column + 1 : column - 1;
  const weight = (at: number) => (others > 0 ? row[at] / others : Number(at === heir));
  return row.map((_, at) => (at === column ? share : Number(((1 - share) * weight(at)).toFixed(4))));
}

const summaryOf = ({ strahler, branchements, bifurcationRatio }: TreeAnalysis): string =>
  `Strahler order ${strahler}, ${counted(branchements, 'branchement')}, bifurcation ratio ${bifurcationRatio?.toFixed(2) ?? 'none'}.`;

/** Keeps the cells while the shape is the same, so that the one being typed in keeps the focus. */
function fill(
  table: HTMLTableElement,
  caption: string,
  matrix: number[][],
  cell: (row: number, column: number) => HTMLElement | undefined,
): void {
  if (table.rows.length !== matrix.length) {
    const rowOf = (shares: number[], row: number) =>
      h(
        'tr',
        {},
        h('th', { scope: 'row' }, String(row + 1)),
        ...shares.map((_, column) => h('td', {}, cell(row, column))),
      );
    table.replaceChildren(h('caption', {}, caption), ...matrix.map(rowOf));
  }
  for (const [row, shares] of matrix.entries()) {
    for (const [column, share] of shares.entries()) {
      const element = table.rows[row].cells[column + 1].firstElementChild as HTMLElement | null;
      const text = String(Math.round(100 * share));
      element?.style.setProperty('--share', `${text}%`);
      if (element instanceof HTMLInputElement) element.value = text;
      else element?.replaceChildren(text);
    }
  }
}
