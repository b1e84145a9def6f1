// npm run bench [words]: times the rows whose names hold every word, each beside its peer, and prints a Markdown table.
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { DRIVER } from '../support/drivers.ts';
import { featureRows } from './features.ts';
import { headlineRows } from './headlines.ts';
import { closeAll } from './places.ts';
import { HEADING, report } from './row.ts';
import { scalingRows } from './scaling.ts';

process.chdir(fileURLToPath(new URL('../../..', import.meta.url)));
const words = process.argv.slice(2).map((word) => word.toLowerCase());
const groups = { headline: headlineRows, feature: featureRows, scaling: scalingRows };
const rows = Object.entries(groups).flatMap(([group, rows]) =>
  rows.filter(({ name }) => words.every((word) => `${group} ${name}`.toLowerCase().includes(word))),
);
if (rows.length === 0) {
  console.error(
    `No row's name holds "${words.join(' ')}". Try oak, valley, or one of: ${Object.keys(groups).join(', ')}.`,
  );
  process.exit(1);
}

console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0].model}, WebGL2 on ${DRIVER} (a software driver)\n`,
);
console.log(HEADING);
try {
  for (const row of rows) console.log(await report(row));
} finally {
  await closeAll();
}
