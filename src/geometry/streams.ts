// Ours: rivers that curve, between banks. A *reach* runs from the middle of one edge of a river to the middle of the
// next, along the parabola that their vertex pulls on, so reaches meet without a corner.
//
//        ___            ___         A cross-section. The banks are land, and end in the map's own ground.
//     __╱   ╲~~~~~~~~~~╱   ╲__
//       ╲____________╱
import { hypot, mix, smoothstep } from '../core/elementary.ts';
import { jitter } from '../core/random.ts';
import { vector } from '../core/vector.ts';
import { outflow } from '../models/relief/outflow.ts';
import { Probe } from '../models/relief/probe.ts';
import type { Relief } from '../models/relief/relief.ts';
import { mainInflows, mainRiver } from '../models/relief/rivers.ts';
import type { MeshBuilder } from './builder.ts';
import { pack } from './mesh.ts';
import { LAND_AMBIENT, LAND_DIRECT, paint } from './paint.ts';
import { OPEN_WATER, seaLiftOf, waterPaint } from './pools.ts';

/** A point of a river's middle line: x, the water's level, z, and the width. */
type Station = number[];

interface Reach {
  from: Station;
  pull: Station;
  to: Station;
  /** A river's last reach ends in other water. */
  isJoining?: boolean;
  /** The shares of their height that its banks have at each end. Where other water comes in, they stay under it. */
  banks?: number[];
}

/** How far a tributary goes on toward the middle of its river's next edge. */
const JOINED_AT = 0.62;
/** Falls for each metre, between which water turns white. */
const RAPIDS = [0.05, 0.5];
/** In metres. */
const BANK_HEIGHT = 0.35;
/** In cells: narrower streams have no banks of their own, and wider ones keep their curves from afar. */
const BANKED_FROM = 0.1;
const CURVED_FROM = 0.3;

export class Streams {
  private readonly relief: Relief;
  private readonly channels: NonNullable<Relief['channels']>;
  private readonly probe: Probe;
  private readonly inflow: Int32Array;
  /** Per vertex: how many rivers come in. */
  private readonly tributaries: Uint8Array;
  private readonly cell: number;
  private readonly flowingOn: number;

  /** With `flowsOn`, the main river goes on over the plain around the map. */
  constructor(relief: Relief, channels: NonNullable<Relief['channels']>, flowsOn: boolean) {
    const { order, downstream } = relief;
    this.relief = relief;
    this.channels = channels;
    this.probe = new Probe(relief);
    this.inflow = mainInflows(relief);
    this.tributaries = new Uint8Array(order.length);
    for (let v = 0; v < order.length; v++) if (order[v] > 0) this.tributaries[downstream[v]]++;
    this.cell = relief.width / relief.columns;
    this.flowingOn = flowsOn ? mainRiver(relief)[1] : -1;
  }

  /** Adds the water around one vertex of a river. Seen from afar, it has no banks. */
  add(builder: MeshBuilder, v: number, isNear: boolean): void {
    const width = this.channels.width[v] / this.cell;
    const steps = isNear ? (width > 2 ? 2 : 4) : width > CURVED_FROM ? 2 : 1;
    for (const reach of this.reachesAt(v)) {
      const banks = isNear && width > BANKED_FROM ? reach.banks : undefined;
      let last = -1;
      for (let step = 0; step <= steps; step++) {
        const first = this.addSection(builder, reach, step / steps, banks);
        const count = builder.vertexCount - first;
        for (let i = 1; last >= 0 && i < count; i++) {
          // The water and each bank have vertices of their own, three each.
          if (i % 3 > 0) builder.faces.quad(last + i, first + i, first + i - 1, last + i - 1);
        }
        last = first;
      }
    }
  }

  private reachesAt(v: number): Reach[] {
    const { relief, inflow, tributaries } = this;
    const { downstream, order, flood, position } = relief;
    const below = downstream[v];
    const [here, next] = [this.stationAt(v), this.stationAt(below)];
    const isSource = order[inflow[v]] === 0;
    const from = isSource ? [...here.slice(0, 3), 0] : halfway(this.stationAt(inflow[v]), here);
    const to = halfway(here, next);
    const isDrowned = flood?.[v] && flood[below] && (isSource || flood[inflow[v]]);
    const isPlain = (vertex: number) => tributaries[vertex] < 2 && !flood?.[vertex] && order[vertex] > 0;
    const banks =
      here[1] > seaLiftOf(relief) ? [inflow[v], below].map((end) => +(isPlain(v) && isPlain(end))) : undefined;
    const reaches: Reach[] = isDrowned ? [] : [{ from, pull: isSource ? halfway(from, to) : here, to, banks }];
    if (flood?.[v] && flood[below]) return reaches;
    if (order[below] === 0) reaches.push({ from: to, pull: halfway(to, next), to: next, isJoining: true });
    else if (inflow[below] !== v) {
      const [pull, end] = [next, halfway(next, this.stationAt(downstream[below]))].map((one) => one.with(3, to[3]));
      const stop = between(between(to, pull, JOINED_AT), between(pull, end, JOINED_AT), JOINED_AT);
      reaches.push({ from: to, pull: between(to, pull, JOINED_AT), to: stop, isJoining: true });
    }
    if (v !== this.flowingOn || position[3 * below + 1] > 0) return reaches;
    const course = outflow(relief, v).map(([x, , z]) => [x, next[1], z, next[3]]);
    const middles = course.slice(1).map((station, i) => (i === 0 ? course[0] : halfway(course[i], station)));
    return reaches.concat(middles.slice(1).map((end, i) => ({ from: middles[i], pull: course[i + 1], to: end })));
  }

  /** A river slips just under the lake or the sea that it runs into. */
  private stationAt(v: number): Station {
    const { position, flood } = this.relief;
    const { level, width } = this.channels;
    const y = Math.max(level[v] - (flood?.[v] ? 0.1 : 0), 0.9 * seaLiftOf(this.relief));
    return [position[3 * v], y, position[3 * v + 2], width[v] * (1 + 0.14 * jitter(v, 1))];
  }

  /** Adds three vertices across the water from left to right, and as many for each bank. Returns the first. */
  private addSection(builder: MeshBuilder, reach: Reach, share: number, banks?: number[]): number {
    const { relief } = this;
    const [above, below] = [between(reach.from, reach.pull, share), between(reach.pull, reach.to, share)];
    const [x, y, z, width] = between(above, below, share);
    const run = hypot(below[0] - above[0], below[2] - above[2]) || 1;
    const [east, south] = [(below[0] - above[0]) / run, (below[2] - above[2]) / run];
    const fall = Math.max(above[1] - below[1], 0) / run;
    const upright = 1 / hypot(1, fall);
    const normal = pack(east * fall * upright, upright, south * fall * upright);
    const at = (right: number, altitude: number) => vector(x - right * south, altitude, z + right * east);

    const first = builder.vertexCount;
    const foam = 0.7 * smoothstep(RAPIDS[0], RAPIDS[1], fall);
    const edge = reach.isJoining ? 1 - share : 1;
    for (const side of [-1, 0, 1]) {
      const rim = Math.abs(side) * edge;
      const own = waterPaint(relief, OPEN_WATER, 1.04 + 0.26 * rim + 0.3 * foam, Math.max(foam, 0.3 * rim));
      builder.vertex(at((side * width) / 2, y), own, normal, 0);
    }
    if (!banks) return first;
    for (const side of [-1, 1]) {
      const lip = width / 2 + 0.3 + 0.04 * width;
      const foot = lip + Math.min(1 + 0.6 * width, 0.8 * this.cell);
      const [footX, , footZ] = at(side * foot, 0);
      const top = y - 0.02 + BANK_HEIGHT * mix(banks[0], banks[1], share);
      const points = [
        at((side * width) / 2, y - 0.02),
        at(side * lip, top),
        at(side * foot, Math.min(this.probe.altitudeAt(footX, footZ) - 0.1, top)),
      ];
      const tones = [0.5, 0.8, 0.8];
      for (const i of side < 0 ? [2, 1, 0] : [0, 1, 2])
        builder.vertex(points[i], paint(0, tones[i] * LAND_AMBIENT, mix(tones[i], 1, 0.5) * LAND_DIRECT), normal, 0);
    }
    return first;
  }
}

const between = (from: Station, to: Station, share: number): Station =>
  from.map((value, i) => mix(value, to[i], share));

const halfway = (from: Station, to: Station): Station => between(from, to, 0.5);
