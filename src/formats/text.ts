import { InputError } from '../core/input-error.ts';
import type { Bytes } from './bytes.ts';

/** A line of a text file, trimmed, and counted from 1. */
export interface Line {
  text: string;
  number: number;
}

export const encodeLines = (lines: string[]): Bytes => new TextEncoder().encode(`${lines.join('\n')}\n`);

/** The lines that hold something once `comment` is cut out of them. */
export function contentLines(text: string, comment: RegExp): Line[] {
  return text
    .split('\n')
    .map((line, index) => ({ text: line.replace(comment, '').trim(), number: index + 1 }))
    .filter((line) => line.text !== '');
}

export const encodeJson = (value: object): Bytes => encodeLines([JSON.stringify(value, null, 2)]);

export const faultAt = (name: string, line: number, cause: string): InputError =>
  new InputError(`${name}, line ${line}: ${cause}`);

/** A user's text as a message shows it: quoted, short, and with control characters escaped. */
export const quoted = (text: string): string => JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);

/** A number as a report shows it. */
export const figure = (value: number): string => value.toLocaleString('en', { maximumFractionDigits: 2 });

/** "1 frame", "1,200 frames". */
export const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;

/** What follows the last dot of a file's name, in lower case; empty if there is none. */
export const extensionOf = (name: string): string => /\.([^./\\]+)$/.exec(name)?.[1].toLowerCase() ?? '';
