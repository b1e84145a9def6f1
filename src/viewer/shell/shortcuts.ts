import { showDialog } from '../dialog.ts';
import { h } from '../dom.ts';
import { COMMANDS } from './commands.ts';

type Row = [label: string, ...keys: string[]];

const GESTURES: Record<string, Row[]> = {
  Camera: [
    ['Orbit, or look around', 'Drag', 'Arrows'],
    ['Pan', 'Shift+Drag', 'Two fingers'],
    ['Zoom, or go forward', 'Wheel', 'Pinch', '+', '−'],
    ['Forward, left, back, right', 'W', 'A', 'S', 'D'],
    ['Down, up', 'Q', 'E'],
    ['Go and stand there', 'Double click'],
  ],
};

export function showShortcuts(): void {
  const groups = Object.entries(COMMANDS).map(([title, commands]) => {
    const rows = Object.values(commands).flatMap(({ label, keys }): Row[] => (keys ? [[label, ...keys]] : []));
    return h('section', {}, h('h3', {}, title), h('dl', {}, ...[...(GESTURES[title] ?? []), ...rows].map(rowOf)));
  });
  showDialog('Keys and gestures', h('div', { class: 'shortcuts' }, ...groups));
}

const rowOf = ([label, ...keys]: Row) =>
  h('div', {}, h('dt', {}, label), h('dd', {}, ...keys.map((key) => h('kbd', {}, key))));
