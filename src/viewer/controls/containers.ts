// Controls that hold others. What they hold is made when it is first shown.
import { h } from '../dom.ts';
import type { Control } from './field.ts';
import { refreshAll } from './widgets.ts';

export function group(...controls: Control[]): Control {
  return { element: h('div', {}, ...controls.map(({ element }) => element)), refresh: () => refreshAll(controls) };
}

/** An element that does not change, or keeps itself up to date. */
export const fixed = (element: HTMLElement): Control => ({ element, refresh() {} });

export function shownIf(isShown: () => boolean, make: () => Control): Control {
  const element = h('div');
  let content: Control | undefined;
  const refresh = () => {
    element.hidden = !isShown();
    if (element.hidden) return;
    if (!content) {
      content = make();
      element.append(content.element);
    }
    content.refresh();
  };
  return { element, refresh };
}

export function folder(title: () => string, tip: string | undefined, make: () => Control, isOpen = false): Control {
  const content = shownIf(() => isOpen, make);
  const refresh = () => {
    if (button.textContent !== title()) button.textContent = title();
    button.ariaExpanded = String(isOpen);
    content.refresh();
  };
  const toggle = () => {
    isOpen = !isOpen;
    refresh();
  };
  const button = h('button', { class: 'title', title: tip, click: toggle });
  return { element: h('div', { class: 'folder' }, button, content.element), refresh };
}

export const buttons = (...elements: HTMLElement[]): Control => fixed(h('div', { class: 'row' }, ...elements));

export const hint = (text: string): Control => fixed(h('p', { class: 'hint' }, text));
