import { type Drainage, drain, highest } from './drainage.ts';
import type { ReliefParams } from './params.ts';
import { triangulate } from './planar-map.ts';
import type { Lattice, Relief } from './relief.ts';
import { bulges, findRidges, foldCells } from './ridges.ts';
import { easeBends, mainInflows, riverWidths, sourceArea, strahlerOrders } from './rivers.ts';

/** Ground on a lattice. Water leaves it wherever `inland` or `altitude` is not positive. */
export interface Ground {
  lattice: Lattice;
  altitude: Float32Array;
  inland: Float32Array;
}

/** The least share of its altitude that water loses along an edge: a few times the precision of a 32-bit float. */
const LEAST_FALL = 5e-7;

/** Finds the rivers and ridge lines of any ground, generated or read from a file. */
export function finishRelief({ lattice, altitude, inland }: Ground, params: ReliefParams, cut: boolean): Relief {
  for (let v = 0; v < altitude.length; v++) if (altitude[v] <= 0) inland[v] = 0;
  const bulge = bulges(lattice, altitude);
  foldCells(lattice, bulge);
  const drainage = drain(lattice, altitude, inland);
  breach(altitude, drainage);
  for (let v = 0; v < altitude.length; v++) lattice.position[3 * v + 1] = altitude[v];

  const area = lattice.width * lattice.depth;
  const order = strahlerOrders(drainage, sourceArea(params.rivers, area, altitude.length));
  const inflow = mainInflows(drainage);
  easeBends(lattice, drainage.downstream, inflow, order);
  const map = triangulate(lattice);
  return {
    ...map,
    summit: highest(altitude),
    cut,
    ridge: findRidges(map, bulge, inflow, order),
    downstream: drainage.downstream,
    drained: drainage.drained,
    order,
    riverWidths: riverWidths(highest(order), params.riverWidth),
  };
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
