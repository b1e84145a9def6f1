// Controls from a schema.
import { h, titled } from '../dom.ts';
import type { ViewerStore } from '../state.ts';
import { type Path, patternOf, valueAt } from '../work/edit.ts';
import { buttons, fixed, folder, group, shownIf } from './containers.ts';
import { applies, type Control, type Field, fieldsIn, tryChange } from './field.ts';
import { widgetFor } from './widgets.ts';

/** Longer lists are left to the scene's text. */
const LONGEST_LIST = 16;

/** What a set of controls edits, and what its schema cannot say. The records are keyed by `patternOf` a path. */
export interface Form {
  read(): unknown;
  /** Throws if the value is refused. */
  write(path: Path, value: unknown, gesture?: object): void;
  hides?(path: Path): boolean;
  /** An element that stands at the top of a folder, or in place of a field that has no widget. */
  extras?: Record<string, (path: Path) => HTMLElement>;
  /** For a number that may be left blank, what that means. Other fields are hidden while they have no value. */
  blanks?: Record<string, string>;
  /** The choices for a text. */
  words?: Record<string, () => string[]>;
  /** What can be added to a list, by the label of its button. */
  additions?: Record<string, Record<string, () => unknown>>;
}

export class Controls {
  private readonly store: ViewerStore;
  private readonly form: Form;

  constructor(store: ViewerStore, form: Form) {
    this.store = store;
    this.form = form;
  }

  all(fields: [string, Field][], path: Path = []): Control {
    return group(...fields.map(([key, field]) => this.one(field, [...path, key], titled(key))));
  }

  /** It is shown while the field applies. */
  one(field: Field, path: Path, label: string): Control {
    return shownIf(
      () => this.isShown(field, path),
      () => this.make(field, path, label),
    );
  }

  isShown(field: Field, path: Path): boolean {
    const { read, blanks, hides } = this.form;
    const hasValue = valueAt(read(), path) !== undefined || blanks?.[patternOf(path)] !== undefined;
    return hasValue && applies(field, path, read()) && !hides?.(path);
  }

  private make(field: Field, path: Path, label: string): Control {
    const { form } = this;
    const extra = form.extras?.[patternOf(path)];
    const { items, maxItems = Infinity, description } = field;
    if (field.properties) {
      const content = () => group(...(extra ? [fixed(extra(path))] : []), this.all(fieldsIn(field), path));
      return folder(() => label, description, content);
    }
    if (extra) return fixed(extra(path));
    const binding = {
      label,
      blank: form.blanks?.[patternOf(path)],
      get: () => valueAt(form.read(), path),
      set: (value: unknown, gesture?: object) => this.write(label, path, value, gesture),
    };
    const widget = widgetFor(field, binding, form.words?.[patternOf(path)]);
    if (widget) {
      widget.element.dataset.field = path.join('.');
      return widget;
    }
    if (!items || maxItems > LONGEST_LIST) return group();
    const places = Array.from({ length: maxItems }, (_, place) => place);
    if (items.pattern) {
      return group(
        ...places.map((place) => this.one({ ...items, description }, [...path, place], `${label} ${place + 1}`)),
      );
    }
    const content = () =>
      group(...places.map((place) => this.item(field, path, place, label)), this.adding(field, path, label));
    return items.properties ? folder(() => label, description, content) : group();
  }

  /** A stratum or a species goes by its name, and can be removed. */
  private item({ items, minItems = 0 }: Field, path: Path, place: number, label: string): Control {
    const list = () => this.listAt(path);
    const title = () => list()[place].file ?? titled(list()[place].name ?? list()[place].preset ?? `No. ${place + 1}`);
    const remove = h('button', { click: () => this.write(label, path, list().toSpliced(place, 1)) }, 'Remove');
    const content = () =>
      group(
        this.all(fieldsIn(items || {}), [...path, place]),
        shownIf(
          () => list().length > minItems,
          () => buttons(remove),
        ),
      );
    return shownIf(
      () => place < list().length,
      () => folder(title, undefined, content),
    );
  }

  private adding({ maxItems = 0 }: Field, path: Path, label: string): Control {
    const additions = Object.entries(this.form.additions?.[patternOf(path)] ?? {});
    const add = (item: unknown) => this.write(label, path, [...this.listAt(path), item]);
    return shownIf(
      () => this.listAt(path).length < maxItems,
      () => buttons(...additions.map(([text, make]) => h('button', { click: () => add(make()) }, text))),
    );
  }

  private listAt(path: Path) {
    return valueAt(this.form.read(), path) as { name?: string; preset?: string; file?: string }[];
  }

  private write(label: string, path: Path, value: unknown, gesture?: object): void {
    tryChange(this.store, label, () => this.form.write(path, value, gesture));
  }
}
