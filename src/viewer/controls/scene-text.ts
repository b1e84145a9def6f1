import { h } from '../dom.ts';
import { importText } from '../errands/import.ts';
import { showDialog } from '../shell/dialog.ts';
import type { ViewerStore } from '../state.ts';

/** The whole scene as JSON, for what has no control: lineups, camera paths, polyhedra, placed trees. */
export function editAsText(store: ViewerStore): void {
  // Lists of numbers are easier to read on one line.
  const json = JSON.stringify(store.state.work.scene, null, 2).replace(/\[\n[-\d.e,\s]+\]/g, (list) =>
    list.replace(/\s+/g, '').replaceAll(',', ', '),
  );
  const text = h('textarea', { 'aria-label': 'The scene, as JSON', spellcheck: 'false', autofocus: true }, json);
  const fault = h('p', { role: 'alert', class: 'fault' });
  const apply = () =>
    importText(store, text.value).then(
      () => dialog.close(),
      (error: Error) => fault.replaceChildren(error.message),
    );
  const dialog = showDialog(
    'The scene as text',
    text,
    h('footer', {}, fault, h('button', { class: 'primary', click: apply }, 'Apply')),
  );
}
