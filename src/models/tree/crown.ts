// Ours: the outline of a crown, and the simpler of the two ways to make a tree keep to it.
import { clamp, pow } from '../../core/elementary.ts';
import { random } from '../../core/random.ts';
import type { Vec3 } from '../../core/vector.ts';
import type { Lengths, Lineage } from './laws.ts';
import type { CrownParams } from './params.ts';
import type { Topology } from './topology.ts';

const LEVELS = 128;

/** A convex solid of revolution about the trunk: a bowl below its widest level, and a cone or a dome above. */
export class Outline {
  readonly bottom: number;
  readonly depth: number;
  readonly radius: number;
  private readonly squaredRadii = new Float64Array(LEVELS);

  constructor({ width, base, widest, roundness }: CrownParams, height: number) {
    this.bottom = base * height;
    this.depth = height - this.bottom;
    this.radius = (width * height) / 2;
    for (let level = 0; level < LEVELS; level++) {
      const up = (level + 0.5) / LEVELS;
      const [away, power] = up < widest ? [1 - up / widest, 2] : [(up - widest) / (1 - widest), roundness];
      const radius = this.radius * pow(1 - pow(away, power), 1 / power);
      this.squaredRadii[level] = radius * radius;
    }
  }

  contains(x: number, y: number, z: number): boolean {
    const level = Math.floor(((y - this.bottom) / this.depth) * LEVELS);
    return level >= 0 && level < LEVELS && x * x + z * z < this.squaredRadii[level];
  }

  /** The distance from a point to the outline along a unit direction, by halving; next to nothing from outside. */
  room(from: Vec3, toward: Vec3): number {
    let distance = Math.max(this.depth / 2, this.radius);
    for (let step = distance / 2, n = 0; n < 8; n++, step /= 2) {
      const y = from[1] + distance * toward[1];
      distance += this.contains(from[0] + distance * toward[0], y, from[2] + distance * toward[2]) ? step : -step;
    }
    return distance;
  }
}

/** What fits a tree to its outline, as its edges are placed from the trunk outward. */
export interface Guide {
  /** Before an edge leaves `here`: may turn its unit direction, and returns a factor on its length. */
  lead(node: number, here: Vec3, ahead: Vec3): number;
  /** At a node with two daughters: may turn `aside`, the side that the lesser one leaves by. */
  divide(node: number, here: Vec3, ahead: Vec3, aside: Vec3): void;
}

const RAGGED_SALT = 15;
/** Lower orders are twigs, which follow their branch and may cross the outline. */
const TRIMMED_ORDER = 3;
/** The least that trimming leaves of a branch's length. */
const LEAST_SCALE = 0.1;

/** Keeps the laws' directions, and scales each branch to end at the outline. This suits conifers. */
export function trimToOutline(
  { count, parent, order, key }: Topology,
  { main }: Lineage,
  { toTip }: Lengths,
  outline: Outline,
  { stretch, ragged }: CrownParams,
): Guide {
  const scale = new Float32Array(count).fill(1);
  /** The share of its room that each branch fills; 0 along the trunk, which keeps its length. */
  const fill = new Float32Array(count);
  return {
    lead(node, here, ahead) {
      const mother = parent[node];
      const continues = main[mother] === node;
      fill[node] = continues ? fill[mother] : 1 - ragged * random(key[node], RAGGED_SALT);
      if (fill[node] === 0) return 1;
      if (order[node] < TRIMMED_ORDER && fill[mother] > 0) {
        scale[node] = order[mother] < TRIMMED_ORDER ? scale[mother] : Math.sqrt(scale[mother]);
      } else {
        const most = fill[mother] === 0 && order[node] >= TRIMMED_ORDER ? stretch : scale[mother];
        scale[node] = clamp((fill[node] * outline.room(here, ahead)) / toTip[node], LEAST_SCALE, most);
      }
      return scale[node];
    },
    divide() {},
  };
}
