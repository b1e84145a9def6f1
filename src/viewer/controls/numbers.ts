// Numbers as people type them, with a decimal point or a decimal comma.
import type { Field } from './field.ts';

const GROUPED = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;

/**
 * What is not a number is passed on as it is, for the schema to complain of. "1,250" has two readings, and the field
 * decides: a count, or a length whose slider starts far above 1.25, takes it as thousands.
 */
export function numberIn(typed: string, { type, slider, minimum = -Infinity, maximum = Infinity }: Field = {}) {
  const text = typed.replace(/\s/g, '').replace('−', '-');
  const decimal = Number(text.replace(',', '.'));
  const [low, high] = slider ?? [minimum, maximum];
  const isGrouped = GROUPED.test(text) && (type === 'integer' || !(decimal >= low && decimal <= high));
  const number = isGrouped ? Number(text.replaceAll(',', '')) : decimal;
  return text === '' || !Number.isFinite(number) ? typed : number;
}

/** A list such as "5, 2, 0", "5,2,0" or "0,5 0,25". A comma is decimal if it cannot be parting two numbers. */
export function numbersIn(typed: string): (number | string)[] {
  const words = typed.split(/,?[\s;]+|,$/).filter((word) => word !== '');
  const isCommaDecimal = (word: string) => word.split(',').length === 2 && (words.length > 1 || /^-?0,\d+$/.test(word));
  return words.flatMap((word) => (isCommaDecimal(word) ? [word] : word.split(','))).map((word) => numberIn(word));
}

/** Without the noise that arithmetic leaves in the last digits. */
export const tidied = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(7)));
