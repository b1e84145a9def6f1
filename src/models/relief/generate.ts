import { hash, random } from '../../core/random.ts';
import { type Bedrock, creep, emptyBedrock, erode } from './erode.ts';
import { finishRelief } from './finish.ts';
import { floodLakes, glacialBasins } from './lakes.ts';
import type { ReliefParams } from './params.ts';
import type { Relief } from './relief.ts';
import { retriangulate } from './retriangulate.ts';
import { sculpt } from './sculpt.ts';
import { planUplift } from './uplift.ts';

/** Cells along the side of the first triangulation, and of the second. */
const FIRST_CELLS = 28;
const SECOND_CELLS = 64;
/** Rounds of erosion on each triangulation. The later ones, which cost the most, take one. */
const ROUNDS = [14, 12, 3];
/** A cut map is this much of the middle of one that sinks. */
const CUT_SHARE = 0.76;

/**
 * Wears down a coarse map, retriangulates it twice as finely, and so on. The coarse maps are the same whatever the
 * number of facets, so that more facets add detail to the same mountains.
 */
export function generateRelief(params: ReliefParams, seed: number): Relief {
  const key = hash(seed, 0x8e11ef);
  const cut = params.edge === 'cut';
  const finest = Math.ceil(Math.sqrt(params.facets / 2));
  let land = firstLand(params, key);
  erode(land, params, ROUNDS[0]);
  for (let level = 1, cells = 0; cells < finest; level++) {
    const doubled = SECOND_CELLS << (level - 1);
    cells = doubled * Math.SQRT2 > finest ? finest : doubled;
    land = retriangulate(land, cells, cut && level === 1 ? CUT_SHARE : 1, params.ruggedness, hash(key, level));
    erode(land, params, ROUNDS[level] ?? 1);
    creep(land, params.rounding);
  }

  const { position } = land.lattice;
  const size = Math.fround(params.size);
  for (let i = 0; i < position.length; i++) position[i] *= size;
  sculpt(land, params, key);
  const ground = { ...land, lattice: { ...land.lattice, width: size, depth: size } };
  const basins = [...params.lakes, ...glacialBasins(ground, params.hollows, key)];
  return finishRelief(ground, params, cut, floodLakes(ground, basins, 0));
}

function firstLand(params: ReliefParams, key: number): Bedrock {
  const uplift = planUplift(params, key);
  const land = emptyBedrock(FIRST_CELLS, key);
  const { position } = land.lattice;
  for (let v = 0; v < land.inland.length; v++) {
    const [x, z] = [position[3 * v], position[3 * v + 2]];
    land.inland[v] = uplift.inland(x, z);
    land.steepness[v] = uplift.rate(x, z);
    if (land.inland[v] > 0) land.altitude[v] = 0.05 * (uplift.sketch(x, z) + 0.3 * random(hash(key, 5), v));
  }
  return land;
}
