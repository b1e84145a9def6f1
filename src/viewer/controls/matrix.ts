// The matrix that the tree is grown from, above the ramification matrix measured on the tree that it gave.
import { counted, quoted } from '../../formats/text.ts';
import type { TreeAnalysis } from '../../models/tree/analyse.ts';
import { h } from '../dom.ts';
import { inSpareTime, watchInSight } from '../previews/previews.ts';
import type { ViewerStore } from '../state.ts';
import { edit, type Path, treeAt } from '../work/edit.ts';
import { type Control, tryChange } from './field.ts';
import { numberIn } from './numbers.ts';
import { withShares } from './shares.ts';
import { textField } from './text-field.ts';
import { refreshAll } from './widgets.ts';

type Kind = 'matrix' | 'evolution';
type Cell = (row: number, column: number) => Control;

const CAPTIONS = {
  matrix: 'Wanted: per cent of each order’s nodes that bear a side branch of a lower order, or that fork',
  evolution: 'Per cent of each label’s tips that fork (on the diagonal), or put out a shoot of a later label',
  measured: 'Measured on this tree',
};

export function matrixEditor(store: ViewerStore, kind: Kind, tree: Path): HTMLElement {
  const current = () => treeAt(store.state, tree).topology[kind];
  const write = (label: string, matrix: () => number[][]) =>
    tryChange(store, label, () => edit(store, [...tree, 'topology', kind], matrix()));
  let analysis: TreeAnalysis | undefined;
  let typing = { row: -1, shares: new Map<number, number>() };

  /** Shares that were typed along one row stay as they are, unless something else has changed them since. */
  function withTyped(row: number, column: number, text: string): number[][] {
    const percent = numberIn(text.replace('%', ''));
    if (typeof percent === 'string' || percent < 0 || percent > 100) {
      throw new RangeError(
        `expected a number from 0 to 100, ${text.trim() ? `not ${quoted(text)}` : 'but it is blank'}.`,
      );
    }
    const shares = current()[row];
    const kept = [...typing.shares].filter(
      ([at, share]) => typing.row === row && at !== column && shares[at] === share,
    );
    typing = { row, shares: new Map([...kept, [column, Number((percent / 100).toFixed(4))]]) };
    return current().with(row, withShares(shares, typing.shares, kind === 'evolution' ? row : 0));
  }

  const input: Cell = (row, column) => {
    const label = `Row ${row + 1}, ${kind === 'matrix' && column === row ? 'fork' : `column ${column + 1}`}`;
    const shown = () => percentOf(current()[row][column]);
    const field = textField(`${label}, per cent`, shown, (text) => write(label, () => withTyped(row, column, text)));
    field.element.inputMode = 'decimal';
    // A row with a single share has nothing to choose.
    field.element.disabled = row === (kind === 'matrix' ? 0 : current().length - 1);
    field.element.addEventListener('focus', () => field.element.select());
    return field;
  };
  const output: Cell = (row, column) => {
    const element = h('span');
    return { element, refresh: () => (element.textContent = percentOf(analysis?.matrix[row][column] ?? 0)) };
  };
  const wanted = table(CAPTIONS[kind], kind, current, input);
  const measured = table(CAPTIONS.measured, 'matrix', () => analysis?.matrix ?? [], output);
  const summary = h('p', { class: 'hint' });

  const tool = (text: string, matrix: () => number[][]) =>
    h('button', { click: () => write('The matrix', matrix) }, text);
  const tools = h(
    'div',
    { class: 'row' },
    tool('Add a row', () => [...current(), [0, ...current()[current().length - 1]]]),
    tool('Remove one', () => current().slice(0, -1)),
    tool('Use measured', () => analysis?.matrix ?? current()),
  );
  const editor = h('div', { class: 'matrices' }, wanted.element, tools, measured.element, summary);
  store.watch(
    (state) => [treeAt(state, tree)],
    (state) => {
      // A skeleton from a file is not grown from the matrix.
      wanted.element.hidden = treeAt(state, tree).file !== undefined;
      tools.hidden = wanted.element.hidden || kind !== 'matrix';
      wanted.refresh();
    },
  );
  watchInSight(
    store,
    editor,
    (state) => [state.work.scene.seed, treeAt(state, tree)],
    async (state) => {
      const { scene, assets } = state.work;
      const first = { ...scene, subject: 'tree', tree: treeAt(state, tree), lineup: undefined } as const;
      analysis = await inSpareTime(store, (previews) => previews.analyse(first, assets)).catch(() => undefined);
      measured.refresh();
      summary.textContent = analysis ? summaryOf(analysis) : '';
    },
  );
  return editor;
}

const percentOf = (share: number): string => String(Number((100 * share).toFixed(1)));

const summaryOf = ({ strahler, branchements, bifurcationRatio }: TreeAnalysis): string =>
  `Strahler order ${strahler}, ${counted(branchements, 'branchement')}, bifurcation ratio ${bifurcationRatio?.toFixed(2) ?? 'none'}.`;

/** A ramification matrix has its forks in a last column of their own. Cells are kept while the size is the same. */
function table(caption: string, kind: Kind, matrix: () => number[][], cellAt: Cell): Control {
  const body = h('table');
  let cells: Control[] = [];
  let size = 0;

  function shaded(row: number, column: number): HTMLElement {
    const { element, refresh } = cellAt(row, column);
    const shade = () => element.style.setProperty('--share', `${100 * matrix()[row][column]}%`);
    cells.push({ element, refresh }, { element, refresh: shade });
    return h('td', {}, element);
  }

  function layOut(): void {
    const places = [...matrix().keys()];
    const isForks = (place: number) => kind === 'matrix' && place === size - 1;
    const isEmpty = (row: number, place: number) => (kind === 'matrix' ? place >= row : place < row);
    const cellOf = (row: number, place: number) =>
      isForks(place) ? shaded(row, row) : isEmpty(row, place) ? h('td') : shaded(row, place);
    const heads = places.map((place) => h('th', { scope: 'col' }, isForks(place) ? 'Fork' : String(place + 1)));
    cells = [];
    body.replaceChildren(
      h('tr', {}, h('th', {}, kind === 'matrix' ? 'Order' : 'Label'), ...heads),
      ...places.map((row) =>
        h('tr', {}, h('th', { scope: 'row' }, String(row + 1)), ...places.map((place) => cellOf(row, place))),
      ),
    );
  }

  const refresh = () => {
    if (size !== matrix().length) {
      size = matrix().length;
      layOut();
    }
    refreshAll(cells);
  };
  return { element: h('div', {}, h('p', { class: 'hint' }, caption), h('div', { class: 'scroller' }, body)), refresh };
}
