// Discs in which a forest is cleared or thickened. They use the forest's own sites, so no other tree moves.
import { clamp, hypot } from '../../core/elementary.ts';
import { requireAtMost } from '../../core/input-error.ts';
import { random } from '../../core/random.ts';
import type { ForestParams } from './params.ts';
import { Probe } from './probe.ts';
import type { Relief } from './relief.ts';
import { eastingOf, keyOfSite, southingOf } from './sites.ts';
import { Banks } from './water.ts';

/** Where trees stand. */
export interface Stand {
  position: Float32Array;
  /** Per tree: from 0 for the first to come, at the heart of a stand, to 1 for the last. */
  lateness: Float32Array;
}

const MAX_SITES = 8_000_000;
const MAX_TREES = 500_000;
/** A rise over run of 60°. */
const STEEPEST = 1.73;
/** What the patches want of a site; 0 if none covers it. */
const CLEARED = 1;
const PLANTED = 2;
const SALT = { presence: 3, lateness: 4 };

export function patchStand(
  stand: Stand,
  relief: Relief,
  patches: ForestParams['patches'],
  spacing: number,
  key: number,
): Stand {
  if (patches.length === 0) return stand;
  const { width, depth } = relief;
  const [columns, rows] = [Math.floor(width / spacing - 0.5), Math.floor(depth / spacing)];
  const spans = patches.map(({ at: [x, z], radius }) => ({
    across: [x - radius - spacing, x + radius + spacing].map((edge) =>
      clamp(Math.floor((edge + width / 2) / spacing), 0, columns),
    ),
    down: [z - radius, z + radius + spacing].map((edge) => clamp(Math.floor((edge + depth / 2) / spacing), 0, rows)),
  }));
  const sites = spans.reduce((sum, { across, down }) => sum + (across[1] - across[0]) * (down[1] - down[0]), 0);
  requireAtMost(MAX_SITES, sites, 'sites under forest.patches', 'Use fewer or smaller patches.');

  const wanted = new Uint8Array(columns * rows);
  for (const [i, { at, radius, density }] of patches.entries()) {
    const { across, down } = spans[i];
    for (let row = down[0]; row < down[1]; row++) {
      for (let column = across[0]; column < across[1]; column++) {
        const site = keyOfSite(key, row, column);
        const [x, z] = [eastingOf(site, row, column, spacing, width), southingOf(site, row, spacing, depth)];
        if (hypot(x - at[0], z - at[1]) > radius) continue;
        wanted[row * columns + column] = random(site, SALT.presence) < density ? PLANTED : CLEARED;
      }
    }
  }

  const [position, lateness]: number[][] = [[], []];
  for (let tree = 0; tree < stand.lateness.length; tree++) {
    const [x, y, z] = stand.position.subarray(3 * tree);
    const row = Math.floor((z + depth / 2) / spacing);
    const cell = row * columns + Math.floor((x + width / 2) / spacing - 0.5 * (row & 1));
    if (wanted[cell] === CLEARED) continue;
    wanted[cell] = 0;
    position.push(x, y, z);
    lateness.push(stand.lateness[tree]);
  }

  const probe = new Probe(relief);
  let banks: Banks | undefined;
  for (let cell = wanted.indexOf(PLANTED); cell >= 0; cell = wanted.indexOf(PLANTED, cell + 1)) {
    const [row, column] = [Math.floor(cell / columns), cell % columns];
    const site = keyOfSite(key, row, column);
    const [x, z] = [eastingOf(site, row, column, spacing, width), southingOf(site, row, spacing, depth)];
    const y = probe.altitudeAt(x, z);
    banks ??= new Banks(relief);
    if (y <= 0 || probe.isInLake || probe.slope > STEEPEST || banks.toRiver(x, z) < 1) continue;
    position.push(x, y, z);
    requireAtMost(MAX_TREES, lateness.push(random(site, SALT.lateness)), 'trees', 'Use fewer or smaller patches.');
  }
  return { position: Float32Array.from(position), lateness: Float32Array.from(lateness) };
}
