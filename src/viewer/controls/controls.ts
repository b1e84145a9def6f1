// Controls from a schema. Each is made when it first applies, and a folder's when it is first opened.
import type { GUI } from 'lil-gui';
import { h, titled } from '../dom.ts';
import { type Path, valueAt } from '../work/edit.ts';
import { applies, type Field, type Form, fieldsIn, type Refresh } from './field.ts';
import { addWidget } from './widgets.ts';

/** Longer lists are left to the scene's text. */
const LONGEST_LIST = 16;

export class Controls {
  private readonly form: Form;
  private readonly extras: Record<string, () => HTMLElement>;

  /** `extras` makes elements by path: one that stands at the top of a folder, or in place of a field with no widget. */
  constructor(form: Form, extras: Record<string, () => HTMLElement> = {}) {
    this.form = form;
    this.extras = extras;
  }

  addAll(gui: GUI, fields: [string, Field][], path: Path = []): Refresh {
    return together(fields.map(([key, field]) => this.add(gui, field, [...path, key], titled(key))));
  }

  add(gui: GUI, field: Field, path: Path, label: string, isWanted = () => true): Refresh {
    const slot = gui.$children.appendChild(h('div', { class: 'slot' }));
    let refresh: Refresh | undefined;
    return () => {
      slot.hidden = !isWanted() || this.form.hides?.(path) || !applies(field, path, this.form.read());
      if (slot.hidden) return;
      if (!refresh) {
        // lil-gui adds to the end of a folder, so what it has added is moved to its place.
        const count = gui.$children.children.length;
        refresh = this.make(gui, field, path, label);
        slot.append(...[...gui.$children.children].slice(count));
      }
      refresh();
    };
  }

  private make(gui: GUI, field: Field, path: Path, label: string): Refresh {
    const extra = this.extras[path.join('.')];
    if (field.properties) {
      return addFolder(
        gui,
        () => this.titleOf(path, label),
        field.description,
        (folder) => {
          if (extra) folder.$children.append(extra());
          return this.addAll(folder, fieldsIn(field), path);
        },
      );
    }
    if (extra) gui.$children.append(extra());
    const controller = addWidget(gui, field, path, this.form, label);
    // lil-gui would overwrite a text that is being typed.
    if (controller) return () => controller.$widget.matches('.lil-string :focus-within') || controller.updateDisplay();
    const { items, maxItems = Infinity, description } = field;
    if (!items || maxItems > LONGEST_LIST) return () => {};
    if (items.pattern) return this.addItems(gui, { ...items, description }, maxItems, path, label);
    if (!items.properties) return () => {};
    return addFolder(
      gui,
      () => label,
      description,
      (folder) => together([this.addItems(folder, items, maxItems, path), this.addResizing(folder, field, path)]),
    );
  }

  /** A stratum or a species goes by its name. */
  private titleOf(path: Path, label: string): string {
    const { name, preset } = valueAt(this.form.read(), path) as { name?: string; preset?: string };
    return titled(name ?? preset ?? '') || label;
  }

  private addItems(gui: GUI, item: Field, count: number, path: Path, label = 'No.'): Refresh {
    const places = Array.from({ length: count }, (_, place) => place);
    return together(places.map((place) => this.add(gui, item, [...path, place], `${label} ${place + 1}`)));
  }

  private addResizing(gui: GUI, { minItems = 0, maxItems = 0 }: Field, path: Path): Refresh {
    const list = () => valueAt(this.form.read(), path) as unknown[];
    const add = addButton(gui, 'Add one', () => this.form.write(path, [...list(), list().at(-1)]));
    const remove = addButton(gui, 'Remove the last', () => this.form.write(path, list().slice(0, -1)));
    return () => {
      add.enable(list().length < maxItems);
      remove.enable(list().length > minItems);
    };
  }
}

/** A closed folder, which `fill` is asked to fill when it is first opened. */
export function addFolder(
  gui: GUI,
  title: () => string,
  tip: string | undefined,
  fill: (folder: GUI) => Refresh,
): Refresh {
  const folder = gui.addFolder('').close();
  folder.$title.title = tip ?? '';
  let refreshContent: Refresh | undefined;
  const refresh = () => {
    if (folder.$title.textContent !== title()) folder.$title.textContent = title();
    if (folder._closed) return;
    refreshContent ??= fill(folder);
    refreshContent();
  };
  // The folders inside it report here too.
  folder.onOpenClose((toggled) => toggled === folder && refresh());
  return refresh;
}

/** An element that is no controller, and keeps itself up to date. */
export function addElement(gui: GUI, element: HTMLElement): Refresh {
  gui.$children.append(element);
  return () => {};
}

export const addButton = (gui: GUI, label: string, press: () => unknown) => gui.add({ press }, 'press').name(label);

export const together =
  (refreshes: Refresh[]): Refresh =>
  () => {
    for (const refresh of refreshes) refresh();
  };
