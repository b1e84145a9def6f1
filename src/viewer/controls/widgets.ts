// One lil-gui controller for each kind of value.
import type { Controller, GUI, NumberController } from 'lil-gui';
import { presets } from '../../scene/presets.ts';
import { h, titled } from '../dom.ts';
import { type Path, valueAt } from '../work/edit.ts';
import type { Field, Form } from './field.ts';

const SLIDER_STEPS = 100;
const SPECIES = presets.filter(({ kind }) => kind === 'species').map(({ name }) => name);

/** Undefined for a value that no single controller can hold. */
export function addWidget(gui: GUI, field: Field, path: Path, form: Form, label: string): Controller | undefined {
  const bound = {
    get value() {
      return valueAt(form.read(), path);
    },
    set value(value) {
      form.write(path, value);
    },
  };
  const controller = controllerFor(gui, path.at(-1) === 'preset' ? { enum: SPECIES } : field, bound)?.name(label);
  if (!controller) return undefined;
  if (field.unit) controller.$widget.append(h('small', {}, field.unit));
  controller.domElement.title = field.description ?? '';
  controller.domElement.dataset.field = path.join('.');
  controller.$disable.setAttribute('aria-description', `${field.description}${field.unit ? `, in ${field.unit}` : ''}`);
  return controller;
}

type Bound = { value: unknown };

function controllerFor(gui: GUI, field: Field, bound: Bound): Controller | undefined {
  if (field.enum)
    return gui.add(bound, 'value', Object.fromEntries(field.enum.map((word) => [titled(word), word])) as never);
  if (field.type === 'boolean') return gui.add(bound, 'value');
  if (field.pattern) return gui.addColor(bound, 'value');
  if (field.minimum !== undefined) return addSlider(gui, field, bound);
  if (field.items && field.items.minimum !== undefined) return addNumbers(gui, bound);
  return undefined;
}

/** The slider covers the useful span. Any value that the schema accepts can be typed beside it. */
function addSlider(gui: GUI, { slider, minimum = 0, maximum = 1, type }: Field, bound: Bound): Controller {
  const [min, max] = slider ?? [minimum, maximum];
  const fine = 10 ** Math.floor(Math.log10((max - min) / SLIDER_STEPS));
  const step = type === 'integer' ? Math.max(fine, 1) : fine;
  // Steps are counted from the low end, which must be a whole number of them for the values to be round.
  const low = Number((Math.ceil(min / step - 1e-9) * step).toPrecision(12));
  const shown = {
    get value() {
      const value = bound.value as number;
      return Number.isInteger(value) ? value : Number(value.toPrecision(4));
    },
    set value(value) {
      bound.value = value;
    },
  };
  return takeTyped(gui.add(shown, 'value', low, max, step), (text) => (bound.value = numberIn(text)));
}

/** A list of numbers, typed with commas or spaces between them. */
function addNumbers(gui: GUI, bound: Bound): Controller {
  const shown = {
    get value() {
      return (bound.value as number[]).join(', ');
    },
  };
  return takeTyped(gui.add(shown, 'value'), (text) => (bound.value = text.match(/[^\s,;]+/g)?.map(numberIn) ?? []));
}

/** What is not a number is passed on as it is, for the schema to complain of. A decimal comma is understood. */
function numberIn(text: string): number | string {
  const number = Number(text.replace(/,(?=\d{1,2}$)/, '.').replace(/[,\s]/g, ''));
  return text.trim() === '' || Number.isNaN(number) ? text : number;
}

/** Takes what is typed when it is complete, where lil-gui would apply and clamp it at each keystroke. */
function takeTyped(controller: Controller, take: (text: string) => unknown): Controller {
  const { $input } = controller as NumberController & { $input: HTMLInputElement };
  controller.domElement.addEventListener('input', (event) => event.stopPropagation(), { capture: true });
  $input.addEventListener('change', () => {
    take($input.value);
    controller.updateDisplay();
  });
  return controller;
}
