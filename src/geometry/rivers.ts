// Rivers as two triangles per edge, just above the ground (§8.2.3.4).

import { hypot, smoothstep } from '../core/elementary.ts';
import { jitter } from '../core/random.ts';
import { read, type Vec3, vector } from '../core/vector.ts';
import { run } from '../models/relief/lattice.ts';
import { outflow } from '../models/relief/outflow.ts';
import { Probe } from '../models/relief/probe.ts';
import type { Relief } from '../models/relief/relief.ts';
import { mainInflows, mainRiver } from '../models/relief/rivers.ts';
import { MeshBuilder } from './builder.ts';
import type { Geometry } from './geometry.ts';
import { pack } from './mesh.ts';
import { paint, shadowBias } from './paint.ts';
import { CALM } from './pools.ts';

/** Metres between the bed and the water. */
const LIFT = 0.3;
/** In pixels. A river thinner than a pixel still shows as its centre line, which must win against its own bed. */
const LINE_PULL = 12;
const UP = pack(0, 1, 0);

/** With `flowsOn`, the main river goes on over the plain around the map. */
export function riverMesh(relief: Relief, material: number, flowsOn = false): Geometry {
  const { position, downstream, order, riverWidths } = relief;
  const builder = new MeshBuilder();
  const inflow = mainInflows(relief);
  const probe = new Probe(relief);
  const at = (v: number) => read(vector(), position, v);

  /** Adds the left bank, the right bank and the middle of water that flows from `above` to `below`. */
  const crossSection = (above: Vec3, [x, bed, z]: Vec3, below: Vec3, breadth: number, water: number): number => {
    const scale = breadth / 2 / hypot(below[0] - above[0], below[2] - above[2]);
    const leftX = (below[2] - above[2]) * scale;
    const leftZ = (above[0] - below[0]) * scale;
    // The water rises until it reaches one bank; the other cuts into it.
    const bank = Math.min(probe.altitudeAt(x + leftX, z + leftZ), probe.altitudeAt(x - leftX, z - leftZ));
    const y = Math.max(bed, bank) + LIFT;
    const first = builder.vertex(vector(x + leftX, y, z + leftZ), water, UP, 0);
    builder.vertex(vector(x - leftX, y, z - leftZ), water, UP, 0);
    builder.vertex(vector(x, y, z), water, UP, 0);
    return first;
  };
  const join = (upper: number, lower: number): number => {
    builder.sheets.quad(upper + 1, lower + 1, lower, upper);
    builder.lines.line(lower + 2, upper + 2);
    return lower;
  };

  const sections = new Map<number, number>();
  for (let v = 0; v < order.length; v++) {
    if (order[v] === 0 || (relief.flood?.[v] && relief.flood[downstream[v]])) continue;
    const breadth = order[inflow[v]] === 0 ? 0 : riverWidths[order[v]];
    sections.set(v, crossSection(at(inflow[v]), at(v), at(downstream[v]), breadth, waterPaint(relief, v, material)));
  }
  const flowingOn = flowsOn ? mainRiver(relief)[1] : -1;
  for (const [v, upper] of sections) {
    const next = downstream[v];
    const water = builder.paints[upper];
    const breadth = riverWidths[order[v]];
    // Along a river, edges share their cross-sections. A tributary or a mouth ends on one of its own.
    const shared = inflow[next] === v ? sections.get(next) : undefined;
    let last = join(upper, shared ?? crossSection(at(v), at(next), at(next), breadth, water));
    if (v !== flowingOn || position[3 * next + 1] > 0) continue;
    const course = outflow(relief, v);
    for (let i = 2; i < course.length; i++) {
      last = join(last, crossSection(course[i - 2], course[i - 1], course[i], breadth, water));
    }
  }
  return { mesh: builder.finish(LINE_PULL) };
}

/** Rivers are as pale as the shallows that they run into, and torrents foam. */
function waterPaint({ position, downstream, width, columns }: Relief, v: number, material: number): number {
  const fall = (position[3 * v + 1] - position[3 * downstream[v] + 1]) / run(position, v, downstream[v]);
  const foam = smoothstep(0.08, 0.6, fall) * (1 + 0.5 * jitter(v, 0));
  return (
    paint(material, CALM.thesis.ambient * (1.15 + 0.4 * foam), CALM.thesis.direct) | shadowBias((0.1 * width) / columns)
  );
}
