import { atan2, cos, sin, TURN } from '../../core/elementary.ts';
import { read, type Vec3, vector } from '../../core/vector.ts';
import { fractalNoise } from './noise.ts';
import { Probe } from './probe.ts';
import type { Relief } from './relief.ts';

const STEPS = 500;
/** As a share of the map's side. */
const STEP = 0.005;
/** In radians per step. */
const TURNS = [0, -0.15, 0.15, -0.3, 0.3, -0.5, 0.5];

/**
 * The course over the plain of the river whose last edge leaves `v`. It keeps to the valley that the plain has
 * buried, and then meanders away from the map into the haze.
 */
export function outflow(relief: Relief, v: number): Vec3[] {
  const probe = new Probe(relief);
  const step = STEP * relief.width;
  const meander = fractalNoise(v, 30, 2);
  const above = read(vector(), relief.position, v);
  let [x, , z] = read(vector(), relief.position, relief.downstream[v]);
  let bearing = atan2(x - above[0], z - above[2]);
  const course = [vector(x, 0, z)];
  for (let i = 0; i < STEPS && probe.altitudeAt(x, z) < step / 20; i++) {
    const stray = atan2(x, z) + 0.9 * meander(i, 0) - bearing;
    const wanted = stray - TURN * Math.round(stray / TURN);
    let best = { turn: 0, cost: Infinity };
    for (const turn of TURNS) {
      const ahead = probe.altitudeAt(x + 3 * step * sin(bearing + turn), z + 3 * step * cos(bearing + turn));
      const cost = (400 * ahead) / step + Math.abs(turn - wanted / 2);
      if (cost < best.cost) best = { turn, cost };
    }
    bearing += best.turn;
    x += step * sin(bearing);
    z += step * cos(bearing);
    course.push(vector(x, 0, z));
  }
  return course;
}
