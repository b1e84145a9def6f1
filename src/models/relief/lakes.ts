// Ours: lakes. A basin is scooped out, or the land has a hollow of its own, and water fills it up to its lowest pass.
import FlatQueue from 'flatqueue';
import { hypot, mix, smoothstep } from '../../core/elementary.ts';
import { InputError } from '../../core/input-error.ts';
import { hash, random } from '../../core/random.ts';
import { drain, highest } from './drainage.ts';
import { firstLink, nearestLine, neighbourSteps, onBorder, run } from './lattice.ts';
import { fractalNoise } from './noise.ts';
import type { ReliefParams } from './params.ts';
import type { Ground } from './relief.ts';

type Basin = ReliefParams['lakes'][number];

/** In radii: how far a basin's banks reach. */
const BANKS = 2.2;
/** In cells. A smaller basin could fall between the vertices. */
const LEAST_RADIUS = 1.3;
/** As shares of the summit's altitude: the shallowest hollow that holds a lake, when `hollows` is least and when it is 1. */
const SHALLOWEST = [0.04, 0.004];
/** How many hollows generated land has at most. */
const MOST_HOLLOWS = 9;

/** Scoops the basins out of the ground. Returns the level of the lake over each vertex, or nothing if there is no lake. */
export function floodLakes(ground: Ground, basins: Basin[], hollows: number): Float32Array | undefined {
  if (basins.length === 0 && hollows === 0) return undefined;
  const { lattice, altitude } = ground;
  const { columns, rows, width, depth, links } = lattice;
  for (const [place, basin] of basins.entries()) {
    if (2 * Math.abs(basin.at[0]) > width || 2 * Math.abs(basin.at[1]) > depth) {
      const extent = `x runs from ${-Math.floor(width / 2)} to ${Math.floor(width / 2)}, and z to ${Math.floor(depth / 2)}`;
      throw new InputError(`relief.lakes[${place}] is at [${basin.at.join(', ')}], off the map: ${extent}.`);
    }
    scoop(ground, basin);
  }
  const spill = spillLevels(ground);
  const least = hollows > 0 ? mix(SHALLOWEST[0], SHALLOWEST[1], hollows) * highest(altitude) : Infinity;
  const middles = basins.map(
    ({ at }) => nearestLine(at[1], depth, rows) * (columns + 1) + nearestLine(at[0], width, columns),
  );
  const waiting = [...middles, ...altitude.keys()].filter(
    (v, i) => spill[v] - altitude[v] > (i < middles.length ? 0 : least),
  );
  if (waiting.length === 0) return undefined;
  const flood = new Float32Array(altitude.length);
  const steps = neighbourSteps(lattice);
  for (let v = waiting.pop(); v !== undefined; v = waiting.pop()) {
    if (flood[v] > 0 || spill[v] <= altitude[v]) continue;
    flood[v] = spill[v];
    for (let left = links[v]; left; left &= left - 1) waiting.push(v + steps[firstLink(left)]);
  }
  return flood;
}

/** Worn land has no hollows left. These are the basins that ice would have dug, on the gentle reaches of its valleys. */
export function glacialBasins({ lattice, altitude, inland }: Ground, hollows: number, key: number): Basin[] {
  if (hollows === 0) return [];
  const { position, width } = lattice;
  const { downstream, drained } = drain(lattice, altitude, inland);
  const lowest = 0.02 * highest(altitude);
  const meritOf = (v: number) =>
    random(hash(key, 7), v) / (0.03 + (altitude[v] - altitude[downstream[v]]) / run(position, v, downstream[v]));
  const sites = [...drained.keys()]
    .filter((v) => downstream[v] >= 0 && altitude[v] > lowest && drained[v] > 0.002 * width * width)
    .sort((a, b) => meritOf(b) - meritOf(a));
  const basins: Basin[] = [];
  for (const v of sites) {
    if (basins.length >= hollows * MOST_HOLLOWS) break;
    const [x, z] = [position[3 * v], position[3 * v + 2]];
    const isApart = basins.every(({ at }) => hypot(at[0] - x, at[1] - z) > 0.14 * width);
    if (isApart) basins.push({ at: [x, z], radius: width * mix(0.014, 0.034, random(hash(key, 8), v)) });
  }
  return basins;
}

/** Lowers the ground inside a ragged shore, and dams it where it would run out. The shore keeps some of the land's shape. */
function scoop({ lattice, altitude, inland }: Ground, { at: [x, z], radius: wanted }: Basin): void {
  const { position, links, columns, rows, width, depth } = lattice;
  const cell = Math.max(width / columns, depth / rows);
  const radius = Math.max(wanted, LEAST_RADIUS * cell);
  const reach = 1.3 * BANKS * radius + 3 * cell;
  const ragged = fractalNoise(hash(x, z), 1.5 * radius, 3);
  const near: { v: number; out: number }[] = [];
  for (let row = nearestLine(z - reach, depth, rows); row <= nearestLine(z + reach, depth, rows); row++) {
    for (
      let column = nearestLine(x - reach, width, columns);
      column <= nearestLine(x + reach, width, columns);
      column++
    ) {
      const v = row * (columns + 1) + column;
      const [east, south] = [position[3 * v] - x, position[3 * v + 2] - z];
      near.push({ v, out: (hypot(east, south) / radius) * (1 + 0.16 * ragged(east, south)) });
    }
  }
  const inside = Float32Array.from(
    near.filter(({ out }) => out < 1),
    ({ v }) => altitude[v],
  ).sort();
  const deepest = Math.min(0.06 * radius, 30);
  const level = Math.max(inside[inside.length >> 2], 0.004 * highest(altitude), 0.1 * deepest);
  // No edge of the map is long enough to step over the dam's crest.
  const crest = (2.4 * cell) / radius;
  for (const { v, out } of near) {
    const over = altitude[v] - level;
    const basin = level + over * smoothstep(0.55, BANKS, out) + deepest * Math.min(out * out - 1, 0);
    const shaped = over > 0 ? basin : Math.min(altitude[v], basin);
    // The crest leans as the ground did, so the outlet is where the valley was.
    const top = level + (0.1 * deepest * over) / (Math.abs(over) + level);
    const inward = onBorder(links[v]) ? 0 : Math.max(1 - out, 0);
    const dam = top - deepest * inward * (2 - inward) - 0.2 * radius * Math.max(out - 1 - crest, 0);
    altitude[v] = Math.max(shaped, mix(shaped, dam, smoothstep(BANKS + crest, BANKS + crest - 0.5, out)));
    if (out < 1 + crest) altitude[v] = Math.max(altitude[v], 0.02 * level);
    if (altitude[v] > 0) inland[v] = 1;
  }
}

/** Per vertex: how high water must rise there to get out. */
function spillLevels({ lattice, altitude, inland }: Ground): Float32Array {
  const { links } = lattice;
  const steps = neighbourSteps(lattice);
  const spill = new Float32Array(altitude.length).fill(Infinity);
  const queue = new FlatQueue<number>();
  const reach = (v: number, level: number) => {
    spill[v] = Math.max(altitude[v], level);
    queue.push(v, spill[v]);
  };
  for (let v = 0; v < links.length; v++)
    if (inland[v] <= 0 || altitude[v] <= 0 || onBorder(links[v])) reach(v, -Infinity);
  for (let v = queue.pop(); v !== undefined; v = queue.pop()) {
    for (let left = links[v]; left; left &= left - 1) {
      const neighbour = v + steps[firstLink(left)];
      if (spill[neighbour] === Infinity) reach(neighbour, spill[v]);
    }
  }
  return spill;
}
