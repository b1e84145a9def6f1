import { mix, pow, smoothstep } from '../../core/elementary.ts';
import { type Drainage, drain } from './drainage.ts';
import { limitRise, neighbourMeans } from './fields.ts';
import { createLattice, run } from './lattice.ts';
import type { ReliefParams } from './params.ts';
import type { Ground, Lattice } from './relief.ts';

/** The steepest slope that holds, before the map is scaled to its height. */
const TALUS = 0.62;
/** How far each round goes toward the settled state. */
const PACE = 0.8;
/** The share of its settled slope that water keeps at least, which fills pits. */
const LEAST_SLOPE = 0.3;
/** Rounds between two surveys of the valley floors, which move slowly. */
const FLOOR_ROUNDS = 4;

/** One triangulation of a map of side 1, as it is being worn down. */
export interface Bedrock extends Ground {
  /** Per vertex: the slope that the ground keeps where little water runs over it. */
  steepness: Float32Array;
}

export function emptyBedrock(cells: number, key: number): Bedrock {
  const lattice = createLattice(cells, cells, 1, 1, key);
  const field = () => new Float32Array(lattice.links.length);
  return { lattice, altitude: field(), steepness: field(), inland: field() };
}

/** Moves the land toward the state in which its rivers cut down as fast as it rises. */
export function erode(land: Bedrock, params: ReliefParams, rounds: number): void {
  const { lattice, altitude, inland } = land;
  // Below this drained area, slopes no longer steepen: the larger it is, the fewer and broader the spurs.
  const hillside = 0.0009 * pow(0.045, params.ruggedness);
  let floor: Float32Array | undefined;
  for (let round = 0; round < rounds; round++) {
    const drainage = drain(lattice, altitude, inland);
    if (round % FLOOR_ROUNDS === 0 || !floor) floor = valleyFloors(lattice, drainage, params.floors);
    incise(land, drainage, floor, hillside);
    limitRise(lattice, altitude, TALUS);
  }
}

/** Rebuilds altitudes upstream, by the stream-power law: slope falls as the square root of the drained area grows. */
function incise(
  { lattice, altitude, steepness }: Bedrock,
  drainage: Drainage,
  floor: Float32Array,
  hillside: number,
): void {
  const { downstream, sequence, drained } = drainage;
  const { position, columns } = lattice;
  for (let i = 0; i < sequence.length; i++) {
    const v = sequence[i];
    const receiver = downstream[v];
    if (receiver < 0) continue;
    const rise =
      run(position, v, receiver) * steepness[v] * Math.min(Math.sqrt(hillside / (hillside + drained[v])), floor[v]);
    // Big rivers and their floors settle at once; hillsides keep most of the shape that they had.
    const power = (PACE * Math.sqrt(drained[v]) * columns) / floor[v];
    const worn = mix(altitude[v], altitude[receiver] + rise, power / (1 + power));
    altitude[v] = Math.max(worn, altitude[receiver] + LEAST_SLOPE * rise);
  }
}

/** Per vertex, a factor on the slope: small on the floor beside a big river, and 1 away from it. */
function valleyFloors(lattice: Lattice, { drained }: Drainage, floors: number): Float32Array {
  // First the distance beyond the floor's edge, which is negative on the floor.
  const floor = new Float32Array(drained.length);
  const scale = 0.16 * floors;
  for (let v = 0; v < floor.length; v++) floor[v] = -scale * Math.max(Math.sqrt(drained[v]) - 0.05, 0);
  limitRise(lattice, floor, 1);
  for (let v = 0; v < floor.length; v++) floor[v] = 1 - 0.9 * smoothstep(0, 0.014, -floor[v]);
  return floor;
}

/** Soil creep, which rounds the crests. */
export function creep({ lattice, altitude, inland }: Bedrock, rounding: number): void {
  for (let left = 3 * rounding; left > 0; left--) {
    const means = neighbourMeans(lattice, altitude);
    const share = 0.7 * Math.min(left, 1);
    for (let v = 0; v < means.length; v++) if (inland[v] > 0) altitude[v] = mix(altitude[v], means[v], share);
  }
}
