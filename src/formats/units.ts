/** Metres in each unit of length that a file may name, by its usual spellings. */
const UNITS: [spellings: RegExp, metres: number][] = [
  [/^(m|met(re|er)s?)$/, 1],
  [/^(dm|decimet(re|er)s?)$/, 0.1],
  [/^(cm|centimet(re|er)s?)$/, 0.01],
  [/^(mm|millimet(re|er)s?)$/, 0.001],
  [/^(km|kilomet(re|er)s?)$/, 1000],
  [/^(international)?(ft|foot|feet)$/, 0.3048],
  [/^(us(survey)?(ft|foot|feet)|(ft|foot|feet)us)$/, 1200 / 3937],
];

export function metresPerUnit(unit: string): number | undefined {
  const letters = unit.toLowerCase().replace(/[\s_.()-]/g, '');
  return UNITS.find(([spellings]) => spellings.test(letters))?.[1];
}
