import { mix, smoothstep } from '../../core/elementary.ts';
import { hash } from '../../core/random.ts';
import { type Bedrock, emptyBedrock } from './erode.ts';
import { fractalNoise } from './noise.ts';
import { triangulate } from './planar-map.ts';
import { Probe } from './probe.ts';

/** In coarse cells: how far the warp moves the land, the size of its waves, and the border over which it dies out. */
const SWAY = 1.3;
const SWAY_SIZE = 6;
const STEADY_BORDER = 5;
/** In fine cells. */
const BUMP_SIZE = 6;

/**
 * Carries the middle `share` of the land over to a finer lattice. On the way it is warped, which bends the valleys
 * off the coarse lattice's rows, and roughened at the scale that the finer one can newly show.
 */
export function retriangulate(coarse: Bedrock, cells: number, share: number, ruggedness: number, key: number): Bedrock {
  const land = emptyBedrock(cells, key);
  const { altitude, steepness, inland } = land;
  const { position, links } = land.lattice;
  const probe = new Probe(triangulate(coarse.lattice));
  const coarseCell = 1 / coarse.lattice.columns;
  const [swayX, swayZ] = [0, 1].map((axis) => fractalNoise(hash(key, axis), SWAY_SIZE * coarseCell, 1));
  const bumps = fractalNoise(key, BUMP_SIZE / cells, 1);
  const roughness = mix(0.6, 1.4, ruggedness);
  for (let v = 0; v < links.length; v++) {
    const x = share * position[3 * v];
    const z = share * position[3 * v + 2];
    const margin = 0.5 - Math.max(Math.abs(x), Math.abs(z));
    const sway = SWAY * coarseCell * smoothstep(0, STEADY_BORDER * coarseCell, margin);
    probe.moveTo(x + sway * swayX(x, z), z + sway * swayZ(x, z));
    const carried = probe.read(coarse.altitude) / share;
    const slope = probe.read(coarse.steepness);
    const bump = roughness * bumps(x, z);
    inland[v] = probe.read(coarse.inland);
    // Bumps die out on low ground, and harder rock stands steeper.
    if (inland[v] > 0) altitude[v] = carried + (1.4 * bump * Math.min(slope, 15 * carried)) / cells;
    steepness[v] = slope * (1 + 0.36 * bump);
  }
  return land;
}
