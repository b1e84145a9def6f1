type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined | ((event: never) => unknown)>;

/** An element. Functions listen to the event of their name, and strings among the children only ever become text. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value as EventListener);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  element.append(...children.filter((child) => child !== undefined && child !== false));
  return element;
}

/** One of the elements of index.html. */
export const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;

/** A menu of values, each with its label. */
export function menu(label: string, options: Record<string, string>, choose: (value: string) => void) {
  const select: HTMLSelectElement = h('select', {
    'aria-label': label,
    title: label,
    change: () => choose(select.value),
  });
  select.append(...Object.entries(options).map(([value, text]) => h('option', { value }, text)));
  return select;
}

export const contextOf = (canvas: HTMLCanvasElement) => canvas.getContext('2d') as CanvasRenderingContext2D;

/** Gives a canvas a size, and clears it. */
export function blank(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = contextOf(canvas);
  context.clearRect(0, 0, width, height);
  return context;
}

export const prefersStillness = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

/** "fieldOfView" and "dead-tree" become "Field of view" and "Dead tree". A photograph's number keeps its capital. */
export const titled = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, (_, before, capital) => `${before} ${capital.toLowerCase()}`)
    .replaceAll('-', ' ')
    .replace(/^\d*[a-z]/, (start) => start.toUpperCase());

/** A file goes by its name as it is, and a preset by its title. */
export const titleOf = (name: string): string => (name.includes('.') ? name : titled(name));
