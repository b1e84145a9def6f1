import type { Measure } from './measure.ts';

type Measuring = () => Measure | Promise<Measure>;

export interface Row {
  name: string;
  /** Milliseconds when absent. */
  unit?: 'kB' | 'MB' | '×' | 'triangles/ms';
  ours: Measuring;
  peer?: { name: string; measure: Measuring };
  /** How many times better than the peer ours should be, or the figure that it should stay under. */
  target?: { ahead: number } | { under: number };
}

export const HEADING = '| Row | Ours | Beside | Ahead by | Target |\n| --- | --- | --- | --- | --- |';

/** Measures a row and returns its line of the table. */
export async function report({ name, unit, ours, peer, target }: Row): Promise<string> {
  const mine = await ours();
  const theirs = await peer?.measure();
  const ahead = theirs && (unit === 'triangles/ms' ? mine.value / theirs.value : theirs.value / mine.value);
  const cells = [name, describe(mine, unit), '', '', ''];
  if (peer && theirs && ahead) cells.splice(2, 2, `${peer.name}: ${describe(theirs, unit)}`, `${figure(ahead)}×`);
  if (target) {
    const met = 'ahead' in target ? Number(ahead) >= target.ahead : mine.value < target.under;
    cells[4] = `${'ahead' in target ? `${target.ahead}×` : `under ${figure(target.under)}`}: ${met ? 'met' : 'MISSED'}`;
  }
  return `| ${cells.join(' | ')} |`;
}

function describe({ value, range, note, checksum }: Measure, unit = 'ms'): string {
  const details = [range?.map(figure).join('–'), note, checksum && `#${checksum}`].filter(Boolean).join(', ');
  return `**${figure(value)} ${unit}**${details && ` (${details})`}`;
}

const figure = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 });
