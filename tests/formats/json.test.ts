import { expect, it } from 'vitest';
import { parseJsonFile } from '../../src/formats/json.ts';
import { SAVINGS, utf8 } from './fixtures.ts';

const TEXT = `{
  // A comment.
  "extends": "chêne", /* another */
  "rows": [
    [1, 2],
    [3,],
  ],
  "camera":
    { "zoom": 2 },
}
`;

it.each(Object.entries(SAVINGS))('allows comments and trailing commas: %s', (_, save) => {
  const { value } = parseJsonFile(utf8(save(TEXT)), 's.json');
  expect(value).toStrictEqual({ extends: 'chêne', rows: [[1, 2], [3]], camera: { zoom: 2 } });
});

it('finds the line of a key, an item, or the nearest thing around a missing one', () => {
  const { lineOf } = parseJsonFile(utf8(SAVINGS.CRLF(TEXT)), 's.json');
  const paths = [['extends'], ['rows', 1, 0], ['camera'], ['camera', 'zoom'], ['camera', 'tilt'], ['sun']];
  expect(paths.map(lineOf)).toEqual([3, 6, 8, 9, 8, undefined]);
});

it.each([
  ['{\n"a": 1\n"b": 2 }', /s\.json, line 3: .*expected a comma/],
  ['{\n seed: 1 }', /line 2: at "seed", keys and words go in straight double quotes/],
  ['{ "a": 1,\n"a": 2 }', /line 2: the key "a" is given twice/],
  ['{ "file": "C:\\maps\\x.tif" }', /backslash/],
  ['{ "a": [1', /the end of the file, expected a closing \]/],
  ['['.repeat(100_000), /nested too deep/],
  ['// nothing\n', /empty/],
])('names fault %#', (text, message) => {
  expect(() => parseJsonFile(utf8(text), 's.json')).toThrow(message);
});
