// A row of a panel for each kind of value, made of the browser's own inputs.
import { clamp } from '../../core/elementary.ts';
import { h, menu, titled } from '../dom.ts';
import type { Control, Field } from './field.ts';
import { numberIn, numbersIn, tidied } from './numbers.ts';
import { textField } from './text-field.ts';

const SLIDER_STEPS = 100;
const NUDGES: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };
const SLIDER_NUDGES: Record<string, number> = { ...NUDGES, ArrowRight: 1, ArrowLeft: -1 };

/** The value that a widget edits. Changes that give the same `gesture` are undone together. */
export interface Binding<Value = unknown> {
  label: string;
  /** What it means for a number to have no value. */
  blank?: string;
  get(): Value;
  set(value: unknown, gesture?: object): void;
}

/** Undefined for a value that no single row can hold. `words` are the choices of a text whose schema lists none. */
export function widgetFor(field: Field, binding: Binding, words?: () => string[]): Control | undefined {
  const inputs = inputsFor(field, binding as Binding<never>, field.enum ? () => field.enum ?? [] : words);
  if (!inputs) return undefined;
  const description = field.description?.replaceAll('`', '') ?? '';
  inputs[0].element.setAttribute('aria-description', field.unit ? `${description}, in ${field.unit}` : description);
  const unit = field.unit && h('small', {}, field.unit);
  const element = row(binding.label, ...inputs.map((input) => input.element), ...(unit ? [unit] : []));
  element.title = description;
  return { element, refresh: () => refreshAll(inputs) };
}

export const row = (label: string, ...inputs: HTMLElement[]): HTMLElement =>
  h('div', { class: 'field' }, h('span', { class: 'name' }, label), h('div', { class: 'inputs' }, ...inputs));

export function refreshAll(controls: Control[]): void {
  for (const control of controls) control.refresh();
}

function inputsFor(field: Field, binding: Binding<never>, words?: () => string[]): Control[] | undefined {
  const { label, get, set } = binding;
  if (words) return [choiceOf(binding, () => Object.fromEntries(words().map((word) => [word, titled(word)])))];
  if (field.type === 'boolean') return [checkbox(binding)];
  if (field.pattern) return colourInputs(binding);
  if (field.type === 'string') return [textField(label, get, (text) => set(text.trim()))];
  if (field.minimum !== undefined) return numberInputs(field, binding);
  if (!field.items || field.items.minimum === undefined) return undefined;
  const listed = () => (get() as number[]).map(tidied).join(', ');
  return [textField(label, listed, (text) => set(numbersIn(text)))];
}

/** A menu whose options, by value, may change. */
export function choiceOf({ label, get, set }: Binding, options: () => Record<string, string>): Control {
  let listed: string | undefined;
  const refresh = () => {
    if (listed !== JSON.stringify(options())) {
      listed = JSON.stringify(options());
      element.replaceChildren(...Object.entries(options()).map(([value, text]) => h('option', { value }, text)));
    }
    element.value = String(get());
  };
  const element: HTMLSelectElement = menu(label, {}, (value) => {
    set(value);
    refresh();
  });
  element.removeAttribute('title');
  return { element, refresh };
}

function checkbox({ label, get, set }: Binding<boolean>): Control {
  const element: HTMLInputElement = h('input', {
    type: 'checkbox',
    'aria-label': label,
    change: () => set(element.checked),
  });
  return { element, refresh: () => (element.checked = get()) };
}

function colourInputs({ label, get, set }: Binding<string>): Control[] {
  const hex = textField(label, get, (text) => set(text.trim().replace(/^#?/, '#')));
  const picker: HTMLInputElement = h('input', {
    type: 'color',
    'aria-label': `${label}: pick`,
    input: () => set(picker.value, gesture()),
  });
  const gesture = gestureOn(picker);
  return [hex, { element: picker, refresh: () => (picker.value = get()) }];
}

/** The slider covers the useful span. Any value that the schema accepts can be typed, or reached by the arrow keys. */
function numberInputs(field: Field, { label, blank, get, set }: Binding<number | undefined>): Control[] {
  const { minimum = 0, maximum = 1, type } = field;
  const [low, max, ownStep] = field.slider ?? [minimum, maximum];
  const fine = 10 ** Math.floor(Math.log10((max - low) / SLIDER_STEPS));
  const step = ownStep ?? (type === 'integer' ? Math.max(fine, 1) : fine);
  // Steps are counted from the low end, which must be a whole number of them for the values to be round.
  const min = ownStep ? low : tidied(Math.ceil(low / step - 1e-9) * step);

  const value = () => get() ?? min;
  const shown = () => (get() === undefined ? '' : String(tidied(value())));
  const number = textField(label, shown, (text) => set(blank && text.trim() === '' ? null : numberIn(text, field)));
  number.element.placeholder = blank ?? '';
  // A phone's decimal keypad has no minus sign.
  if (minimum >= 0) number.element.inputMode = 'decimal';
  const slider: HTMLInputElement = h('input', {
    type: 'range',
    'aria-label': `${label}: slider`,
    tabindex: -1,
    min,
    max,
    step,
    input: () => set(slider.valueAsNumber, sliding()),
  });
  const sliding = gestureOn(slider);
  const nudgeBy = (nudges: Record<string, number>, gesture: () => object) => (event: KeyboardEvent) => {
    if (!(event.key in nudges)) return;
    event.preventDefault();
    number.finish();
    const change = nudges[event.key] * step * (event.shiftKey ? 10 : 1);
    set(clamp(tidied(value() + change), minimum, maximum), gesture());
  };
  number.element.addEventListener('keydown', nudgeBy(NUDGES, gestureOn(number.element)));
  slider.addEventListener('keydown', nudgeBy(SLIDER_NUDGES, sliding));
  const refresh = () => {
    slider.valueAsNumber = value();
    slider.style.setProperty('--share', String(clamp((value() - min) / (max - min), 0, 1)));
  };
  return [number, { element: slider, refresh }];
}

/** The gesture that is under way on an input. One begins with each press of a finger, a button or a key. */
function gestureOn(input: HTMLElement): () => object {
  let gesture = {};
  input.addEventListener('pointerdown', () => (gesture = {}));
  input.addEventListener('keydown', ({ repeat }) => (gesture = repeat ? gesture : {}));
  return () => gesture;
}
