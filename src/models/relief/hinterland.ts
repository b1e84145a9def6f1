// Ours: land from a map's border to the horizon. It is made of overlapping copies of the map, each turned its own way, so
// it has the same mountains and valleys at almost no cost. Its cells grow with the distance.
import { clamp, hypot, mix, smoothstep } from '../../core/elementary.ts';
import { hash } from '../../core/random.ts';
import { createLattice } from './lattice.ts';
import { triangulate } from './planar-map.ts';
import { Probe } from './probe.ts';
import type { Relief } from './relief.ts';
import { mainRiver } from './rivers.ts';

export interface Hinterland {
  /** It has no rivers, and sinks under the map. */
  relief: Relief;
  wooded: Float32Array;
  /** The side of its cells near the map, in metres. */
  cell: number;
  /** The lake at the river's mouth, if it has one: its area, and its least and greatest x, then z. */
  lake?: { area: number; bounds: number[] };
}

const CELLS = 192;
/** In sides of the map: how far it reaches from the centre, how far it would if no cell grew, and the step between copies. */
const REACH = 9;
const EVEN_REACH = 1.15;
const SPACING = 0.62;
/** In summits: the lowest that it lies, so that no sea shows through, and how deep it sinks under the map. */
const LOWEST = 0.003;
const SUNK = -0.02;

/** In sides of the map: the distances from a lake's middle between which its shore rises. */
const LAKE = [0.07, 0.13];

/** With `hasLake`, it leaves room for one at the mouth of the main river. */
export function hinterlandOf(map: Relief, wooded: Float32Array, hasLake: boolean, seed: number): Hinterland {
  const { width, depth, summit } = map;
  const lattice = createLattice(CELLS, CELLS, 2, 2, seed);
  const { position } = lattice;
  const vertices = lattice.links.length;
  const woods = new Float32Array(vertices);
  const copies = new Copies(map, wooded, seed);
  const [mouth] = mainRiver(map);
  const [mouthX, mouthZ] = [map.position[3 * mouth] / width, map.position[3 * mouth + 2] / depth];
  const [outX, outZ] = [mouthX, mouthZ].map((share) => share / (hypot(mouthX, mouthZ) || 1));

  for (let v = 0; v < vertices; v++) {
    const [x, z] = [stretched(position[3 * v]), stretched(position[3 * v + 2])];
    const out = Math.sqrt(Math.sqrt(x * x * x * x + z * z * z * z));
    // The main river's valley goes on for some way.
    const along = clamp((x - mouthX) * outX + (z - mouthZ) * outZ, 0, 0.5);
    const toValley = hypot(x - mouthX - along * outX, z - mouthZ - along * outZ);
    const share = smoothstep(0.47, 0.58, out) * smoothstep(0.02, 0.3, toValley + 0.25 * along);
    const altitude = LOWEST * summit + (share > 0 ? share * copies.altitudeAt(x, z) : 0);
    const toLake = hasLake ? hypot(x - mouthX - 0.02 * outX, z - mouthZ - 0.02 * outZ) : Infinity;
    const rise = smoothstep(0.38, 0.42, out) * smoothstep(LAKE[0], LAKE[1], toLake);
    position.set([x * width, mix(SUNK * summit, altitude, rise), z * depth], 3 * v);
    woods[v] = share > 0.2 ? copies.wooded : 0;
  }
  const relief: Relief = {
    ...triangulate({ ...lattice, width: 2 * REACH * width, depth: 2 * REACH * depth }),
    summit,
    cut: false,
    ridge: new Uint8Array(0),
    downstream: new Int32Array(0),
    drained: new Float32Array(0),
    order: new Uint8Array(vertices),
    riverWidths: [],
  };
  const [x, z] = [mouthX + 0.02 * outX, mouthZ + 0.02 * outZ];
  const bounds = [(x - LAKE[1]) * width, (x + LAKE[1]) * width, (z - LAKE[1]) * depth, (z + LAKE[1]) * depth];
  const lake = hasLake ? { area: 2 * LAKE[1] * LAKE[1] * width * depth, bounds } : undefined;
  return { relief, lake, wooded: woods, cell: (2 * EVEN_REACH * width) / CELLS };
}

/** From a place on the lattice, between −1 and 1, to sides of the map. */
function stretched(place: number): number {
  const cube = place * place * place;
  return EVEN_REACH * place + (REACH - EVEN_REACH) * cube * cube * cube;
}

class Copies {
  /** Of the ground that was last found. */
  wooded = 0;
  private readonly map: Relief;
  private readonly woods: Float32Array;
  private readonly probe: Probe;
  private readonly seed: number;

  constructor(map: Relief, woods: Float32Array, seed: number) {
    this.map = map;
    this.woods = woods;
    this.probe = new Probe(map);
    this.seed = seed;
  }

  /** The highest of the four copies around a point, which is in sides of the map. */
  altitudeAt(x: number, z: number): number {
    const { map, probe } = this;
    let highest = 0;
    this.wooded = 0;
    for (let corner = 0; corner < 4; corner++) {
      const [column, row] = [Math.floor(x / SPACING) + (corner & 1), Math.floor(z / SPACING) + (corner >> 1)];
      const [east, south] = [x - column * SPACING, z - row * SPACING];
      const fade = smoothstep(0.5, 0.42, Math.max(Math.abs(east), Math.abs(south)));
      if (fade === 0) continue;
      const bits = hash(hash(this.seed, column), row);
      const [u, v] = bits & 4 ? [south, east] : [east, south];
      const altitude = fade * probe.altitudeAt((bits & 1 ? u : -u) * map.width, (bits & 2 ? v : -v) * map.depth);
      if (altitude <= highest) continue;
      highest = altitude;
      this.wooded = probe.read(this.woods);
    }
    return highest;
  }
}
