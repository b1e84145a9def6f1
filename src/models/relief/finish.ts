import { digChannels, isByLake } from './channels.ts';
import { type Drainage, drain, highest } from './drainage.ts';
import type { ReliefParams } from './params.ts';
import { triangulate } from './planar-map.ts';
import type { Ground, Relief } from './relief.ts';
import { bulges, findRidges, foldCells } from './ridges.ts';
import { easeBends, mainInflows, riverWidths, sourceArea, strahlerOrders } from './rivers.ts';

/** The least share of its altitude that water loses along an edge: a few times the precision of a 32-bit float. */
const LEAST_FALL = 5e-7;

/** Finds the rivers and ridge lines of any ground, generated or read from a file. See `floodLakes`. */
export function finishRelief(ground: Ground, params: ReliefParams, cut: boolean, flood?: Float32Array): Relief {
  const { lattice, altitude, inland } = ground;
  // Until the rivers are found, a lake is level ground.
  const beds = flood && altitude.slice();
  for (let v = 0; flood && v < flood.length; v++) altitude[v] = flood[v] || altitude[v];
  for (let v = 0; v < altitude.length; v++) if (altitude[v] <= 0) inland[v] = 0;
  const bulge = bulges(lattice, altitude);
  foldCells(lattice, bulge);
  const drainage = drain(lattice, altitude, inland);
  if (flood) fillAboveLakes(altitude, drainage, flood);
  breach(altitude, drainage);
  for (let v = 0; v < altitude.length; v++) lattice.position[3 * v + 1] = altitude[v];

  const area = lattice.width * lattice.depth;
  const order = strahlerOrders(drainage, sourceArea(params.rivers, area, altitude.length));
  const inflow = mainInflows(drainage);
  easeBends(
    lattice,
    drainage.downstream,
    inflow,
    flood ? order.map((own, v) => (isByLake(lattice, flood, v) ? 0 : own)) : order,
  );
  for (let v = 0; beds && v < beds.length; v++) if (flood?.[v]) lattice.position[3 * v + 1] = beds[v];
  const map = triangulate(lattice);
  const relief = {
    ...map,
    ...(flood && { flood }),
    summit: highest(altitude),
    cut,
    ridge: findRidges(map, bulge, inflow, order),
    downstream: drainage.downstream,
    drained: drainage.drained,
    order,
    riverWidths: riverWidths(highest(order), params.riverWidth),
  };
  return params.waters === 'natural'
    ? { ...relief, channels: digChannels(relief, drainage.sequence, params.riverWidth) }
    : relief;
}

/** A pit that drains into a lake is filled to the lake's level, since a cut from it would empty the lake. */
function fillAboveLakes(altitude: Float32Array, { downstream, sequence }: Drainage, flood: Float32Array): void {
  const below = flood.slice();
  for (const v of sequence) {
    below[v] ||= below[downstream[v]] ?? 0;
    if (below[v] > 0) altitude[v] = Math.max(altitude[v], below[v]);
  }
}

/** Cuts through whatever dams a pit, and tilts flats, so that water runs strictly downhill. */
function breach(altitude: Float32Array, { downstream, sequence }: Drainage): void {
  for (let i = sequence.length - 1; i >= 0; i--) {
    const v = sequence[i];
    const receiver = downstream[v];
    if (receiver < 0) continue;
    altitude[receiver] = Math.min(altitude[receiver], altitude[v] - LEAST_FALL * Math.abs(altitude[v]));
  }
}
