// ESRI's ASCII grid: lines of a keyword and a number, then every cell's altitude, row by row from the north-west.
import { InputError, requireAtMost } from '../../core/input-error.ts';
import type { Elevation } from '../../models/relief/elevation.ts';
import { decodeText } from '../decode-text.ts';
import { faultAt, figure, quoted } from '../text.ts';
import { CUSTOMARY_VOIDS, guessGround, type Placement, readGrid, surveyOf } from './grid.ts';

const MAX_BYTES = 500_000_000;
const KEYWORD = /^(n(col|row)s|[xy]ll(corner|cent(er|re))|cellsize|d[xy]|nodata(_value)?)$/i;
/** How the C libraries of Unix and of Windows print a value that is not finite. */
const NOT_FINITE = /^[-+]?(nan(\(\w*\))?|inf(inity)?|1[.,]#(inf|ind|[qs]nan)\d*)$/i;

export function decodeAsciiGrid(bytes: Uint8Array, name: string): Elevation {
  requireAtMost(MAX_BYTES, bytes.length, `bytes in ${name}`, 'Convert it to a GeoTIFF.');
  const words = new Words(decodeText(bytes, name), name);
  const header = new Map<string, number>();
  while (KEYWORD.test(words.current)) {
    const keyword = words.take().toLowerCase();
    header.set(keyword.replace(/corner|cent..|_value/, ''), words.takeNumber());
  }
  const required = (keyword: string, other = keyword) => {
    const value = header.get(other) ?? header.get(keyword);
    if (value !== undefined && value > 0) return value;
    throw words.fault(`expected "${keyword}" and a number above 0 before here, as in an ESRI ASCII grid.`);
  };
  const [width, height] = [required('ncols'), required('nrows')].map(Math.ceil);
  const [across, down] = [required('cellsize', 'dx'), required('cellsize', 'dy')];
  const miscounted = (than: string) =>
    new InputError(`${name}: it holds ${than} than the ${figure(width)} × ${figure(height)} altitudes of its header.`);
  if (width * height > bytes.length) throw miscounted('fewer');

  const voids = [...CUSTOMARY_VOIDS, header.get('nodata')];
  let taken = 0;
  const grid = readGrid(width, height, (cell) => {
    for (; taken < cell; taken++) words.take();
    if (!words.current) throw miscounted('fewer');
    taken++;
    const altitude = words.takeNumber();
    return voids.includes(altitude) || Math.abs(altitude) > 1e30 ? Number.NaN : altitude;
  });
  if (words.current) throw miscounted('more');

  const placement: Placement = {
    steps: { column: [across, 0], row: [0, -down] },
    middle: [(header.get('xll') ?? 0) + (width * across) / 2, (header.get('yll') ?? 0) + (height * down) / 2],
    width,
    height,
  };
  return surveyOf(grid, placement, guessGround(placement, grid), name);
}

/** The words of a text, one at a time, since a grid may have a hundred million. */
class Words {
  /** The next to be taken. Empty at the end. */
  current = '';
  private start = 0;
  private readonly text: string;
  private readonly name: string;

  constructor(text: string, name: string) {
    this.text = text;
    this.name = name;
    this.take();
  }

  take(): string {
    const SPACE = 32;
    const { text, current } = this;
    let start = this.start + current.length;
    while (text.charCodeAt(start) <= SPACE) start++;
    let end = start;
    while (text.charCodeAt(end) > SPACE) end++;
    this.start = start;
    this.current = text.slice(start, end);
    return current;
  }

  /** ArcGIS writes a decimal comma in the countries that use one. */
  takeNumber(): number {
    const value = Number(this.current.replace(',', '.') || Number.NaN);
    if (Number.isNaN(value) && !NOT_FINITE.test(this.current))
      throw this.fault(`expected a number, but found ${quoted(this.current)}.`);
    this.take();
    return value;
  }

  fault(cause: string): InputError {
    return faultAt(this.name, this.text.slice(0, this.start).split('\n').length, cause);
  }
}
