// The controls of a landscape's own trees: the one that is selected, and each species.
import { forestSchema } from '../../scene/landscape-params.ts';
import { treeSchema } from '../../scene/tree-params.ts';
import { h, titled } from '../dom.ts';
import { changeSelected, selectedTree } from '../planting/trees.ts';
import type { ViewerStore } from '../state.ts';
import { fixed, folder, group, shownIf } from './containers.ts';
import { Controls } from './controls.ts';
import { type Control, type Field, fieldOf, fieldsIn } from './field.ts';

export function selectedTreeControls(store: ViewerStore): Control {
  const controls = new Controls(store, {
    read: () => ({ turn: 0, lean: 0, ...selectedTree(store.state) }),
    write: ([key], value, gesture) => changeSelected(store, { [key]: value ?? undefined }, gesture),
    hides: ([key]) => ['at', 'preset', 'file', 'flat'].includes(String(key)),
    blanks: { seed: 'A variant’s', height: 'Its own', age: 'Its own' },
  });
  const fields = fieldsIn(fieldOf(forestSchema).properties?.trees.items as Field);
  return shownIf(
    () => selectedTree(store.state) !== undefined,
    () => group(fixed(h('h2', {}, 'The selected tree')), controls.all(fields)),
  );
}

/** A folder for each species. The one that the user has asked to design is opened, and brought into sight. */
export function speciesControls(store: ViewerStore, controls: Controls): Control {
  const fields = fieldsIn(fieldOf(treeSchema));
  const element = h('div');
  const folders = new Map<string, Control>();
  let opened = store.state.designed;
  const make = (name: string, isOpen: boolean) =>
    folder(
      () => titled(name),
      'Every tree of this species',
      () => controls.all(fields, ['species', name]),
      isOpen,
    );
  const refresh = () => {
    const { work, designed } = store.state;
    const names = work.scene.subject === 'landscape' ? Object.keys(work.scene.species ?? {}) : [];
    const wanted = designed !== opened || !folders.has(designed?.name ?? '') ? designed?.name : undefined;
    opened = designed;
    for (const name of folders.keys()) if (!names.includes(name) || name === wanted) folders.delete(name);
    for (const name of names) if (!folders.has(name)) folders.set(name, make(name, name === wanted));
    const shown = names.map((name) => folders.get(name) as Control);
    if (shown.length !== element.children.length || shown.some((one, i) => one.element !== element.children[i]))
      element.replaceChildren(...shown.map((one) => one.element));
    for (const one of shown) one.refresh();
    if (wanted) folders.get(wanted)?.element.scrollIntoView({ block: 'start' });
  };
  return { element, refresh };
}
