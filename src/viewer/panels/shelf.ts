// The gallery's first shelf: the scenes that this browser keeps.
import { counted } from '../../formats/text.ts';
import { confirmed } from '../dialog.ts';
import { blank, h, titleOf } from '../dom.ts';
import { latestOnly } from '../latest.ts';
import type { ProjectRecord } from '../persistence/record.ts';
import { restoredProject } from '../persistence/restore.ts';
import { clearShelf, listShelf, removeFromShelf, shelfEvents } from '../persistence/shelf.ts';
import { attempt, type ViewerStore } from '../state.ts';
import { openProject } from '../work/history.ts';

const FIRST_SHOWN = 6;
const WHEN = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short', hour: '2-digit', minute: '2-digit' });

export function shelfOf(store: ViewerStore): HTMLElement {
  const cards = new Map<string, ReturnType<typeof cardOf>>();
  let mostShown = FIRST_SHOWN;
  const grid = h('div', { class: 'cards' });
  const showAll = () => {
    mostShown = Infinity;
    refresh();
  };
  const more = h('button', { click: showAll });
  const tools = h('div', { class: 'row' }, more, h('button', { click: askToClear }, 'Clear the shelf'));
  const note = h('p', { class: 'hint' }, 'Kept in this browser, with their undo history and their files.');
  const shelf = h('section', { id: 'shelf', hidden: true }, h('h2', {}, 'Your recent scenes'), note, grid, tools);

  const refresh = latestOnly(async () => {
    if (store.state.tab !== 'gallery') return;
    const records = await listShelf();
    const elements = records.slice(0, mostShown).map((record) => {
      const card = cards.get(record.id) ?? cardOf(store, record.id);
      cards.set(record.id, card);
      card.show(record);
      return card.element;
    });
    // Moving a card would lose a click that has begun on it.
    const isInPlace =
      grid.children.length === elements.length && elements.every((card, at) => grid.children[at] === card);
    if (!isInPlace) grid.replaceChildren(...elements);
    shelf.hidden = records.length === 0;
    more.hidden = records.length <= mostShown;
    more.textContent = `Show all ${records.length}`;
  });
  store.watch(({ tab, id }) => [tab, id], refresh);
  shelfEvents.addEventListener('change', refresh);
  // Another tab may have changed it meanwhile.
  addEventListener('focus', refresh);
  return shelf;
}

function cardOf(store: ViewerStore, id: string) {
  const [canvas, name, details] = [h('canvas', { class: 'preview drawn' }), h('b'), h('span')];
  const button = h(
    'button',
    { class: 'card', click: () => attempt(store, () => open(store, id)) },
    canvas,
    name,
    details,
  );
  const remove = h('button', { class: 'remove', click: () => askToRemove(id, name.textContent) }, '✕');
  return {
    element: h('div', { class: 'kept' }, button, remove),
    show({ work, past, draft, time, thumbnail }: ProjectRecord): void {
      const edits = [past.length > 0 && counted(past.length, 'edit'), draft && 'a draft'];
      name.textContent = name.title = titleOf(work.origin.name);
      details.textContent = `${WHEN.format(time)}\n${edits.filter(Boolean).join(', ')}`;
      button.ariaPressed = String(id === store.state.id);
      remove.ariaLabel = `Remove ${name.textContent}`;
      if (thumbnail) blank(canvas, thumbnail.width, thumbnail.height).putImageData(thumbnail, 0, 0);
    },
  };
}

async function open(store: ViewerStore, id: string): Promise<void> {
  if (id === store.state.id) return;
  const project = await restoredProject(store, id);
  if (!project) throw new Error('That scene has been removed from the shelf, in another tab.');
  // A double click has opened it already.
  if (id !== store.state.id) openProject(store, project);
}

async function askToRemove(id: string, name: string): Promise<void> {
  const question = `${name} will be removed from this browser, with its undo history and its files.`;
  if (await confirmed('Remove this scene?', question, 'Remove')) await removeFromShelf(id);
}

async function askToClear(): Promise<void> {
  const question = 'Every scene on it will be removed from this browser, with its undo history and its files.';
  if (await confirmed('Clear the shelf?', question, 'Clear')) await clearShelf();
}
