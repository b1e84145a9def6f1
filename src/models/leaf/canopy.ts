// Ours: the crown seen as a cloud of leaf area on a coarse grid. It tells each edge which way its clump faces and how
// much sky it sees, which is what turns thousands of leaves into lit and shaded masses.
import { boxAround } from '../../core/box.ts';
import { hypot, pow } from '../../core/elementary.ts';

/** Roughly how many cells cover a crown, whatever its proportions. */
const CELLS = 14_000;
const LONGEST_SIDE = 64;
/** Empty cells around the crown, so that blurs and gradients need no test for the edge. */
const BORDER = 3;
/** The share of sky light that one layer of leaves stops. */
const OPACITY = 0.3;
/** How much the direction out of the whole crown counts, beside the direction out of the clump. */
const CROWN_WEIGHT = 0.4;

export interface Canopy {
  /** Per node, the unit vector out of its clump and of the crown. */
  outward: Float32Array;
  /** Per node, from 0 deep in or under the crown to 1 under open sky. */
  exposure: Float32Array;
}

/** `area` is the square metres of leaf at each node. */
export function surveyCanopy(position: Float32Array, area: Float32Array): Canopy {
  const count = area.length;
  const canopy = { outward: new Float32Array(3 * count), exposure: new Float32Array(count).fill(1) };
  if (area.every((leaves) => leaves === 0)) return canopy;
  const cloud = new Cloud(position);
  for (let node = 0; node < count; node++) if (area[node] > 0) cloud.addLeaves(node, area[node]);
  cloud.light();
  for (let node = 0; node < count; node++) cloud.survey(node, canopy);
  return canopy;
}

/** A grid of cubes over a skeleton's nodes. */
class Cloud {
  private readonly position: Float32Array;
  /** Its lowest corner, its cells' side in metres, and its size in cells. */
  private readonly low: number[];
  private readonly cell: number;
  private readonly size: number[];
  /** From a cell to the next along z, and to the one above. */
  private readonly row: number;
  private readonly layer: number;
  /** Per cell: the layers of leaf in it, and the sky light that reaches it. */
  private readonly layers: Float32Array;
  private readonly sky: Float32Array;
  /** The nodes' x, y and z, each times its leaf area and summed; then the whole area. */
  private readonly moments = Float64Array.of(0, 0, 0, 1e-30);
  /** The eight cells around a node, from the first of them, and their weights. */
  private readonly corners: Int32Array;
  private readonly weights = new Float64Array(8);

  constructor(position: Float32Array) {
    const { min, max } = boxAround(position);
    const sides = max.map((value, axis) => value - min[axis]);
    const cell = Math.max(pow((sides[0] * sides[1] * sides[2]) / CELLS, 1 / 3), Math.max(...sides) / LONGEST_SIDE) || 1;
    const size = sides.map((side) => Math.ceil(side / cell) + 2 * BORDER + 1);
    const [row, layer] = [size[0] | 0, (size[0] * size[2]) | 0];
    this.position = position;
    this.low = min.map((value) => value - BORDER * cell);
    this.cell = cell;
    this.size = size;
    this.row = row;
    this.layer = layer;
    this.layers = new Float32Array(layer * size[1]);
    this.sky = new Float32Array(layer * size[1]);
    this.corners = Int32Array.of(0, 1, row, row + 1, layer, layer + 1, layer + row, layer + row + 1);
  }

  addLeaves(node: number, area: number): void {
    const { position, layers, corners, weights, moments, cell } = this;
    const first = this.locate(node);
    for (let n = 0; n < 8; n++) layers[first + corners[n]] += (weights[n] * area) / (cell * cell);
    for (let axis = 0; axis < 3; axis++) moments[axis] += area * position[3 * node + axis];
    moments[3] += area;
  }

  /** Comes after the last leaves, and before the first survey. */
  light(): void {
    const { layers, sky, row, layer } = this;
    shineDown(sky, layers, row, layer);
    for (const stride of [1, row, layer]) blur(layers, stride);
  }

  survey(node: number, { outward, exposure }: Canopy): void {
    const { position, layers, sky, corners, weights, moments, size, row, layer } = this;
    const first = this.locate(node);
    let x = 0;
    let y = 0;
    let z = 0;
    let light = 0;
    let density = 1e-9;
    for (let n = 0; n < 8; n++) {
      const at = first + corners[n];
      x += weights[n] * (layers[at - 1] - layers[at + 1]);
      y += weights[n] * (layers[at - layer] - layers[at + layer]);
      z += weights[n] * (layers[at - row] - layers[at + row]);
      light += weights[n] * sky[at];
      density += weights[n] * layers[at];
    }
    const steepness = hypot(x, y, z) + 0.2 * density;
    const awayX = position[3 * node] - moments[0] / moments[3];
    const awayY = position[3 * node + 1] - moments[1] / moments[3];
    const awayZ = position[3 * node + 2] - moments[2] / moments[3];
    const away = CROWN_WEIGHT / (hypot(awayX / size[0], awayY / size[1], awayZ / size[2]) + 1e-9);
    x = x / steepness + (away * awayX) / size[0];
    y = y / steepness + (away * awayY) / size[1] + 0.2;
    z = z / steepness + (away * awayZ) / size[2];
    const length = hypot(x, y, z) + 1e-9;
    // The underside of a clump sees less sky than its top, more sharply than the grid can tell.
    const underside = (0.5 - (0.5 * y) / length) * Math.min(1, density);
    exposure[node] = Math.min(1, light) * (1 - 0.55 * underside);
    outward[3 * node] = x / length;
    outward[3 * node + 1] = y / length;
    outward[3 * node + 2] = z / length;
  }

  /** Sets the weights of the eight cells around a node, and returns the first of them. */
  private locate(node: number): number {
    const { position, low, cell, weights } = this;
    const x = (position[3 * node] - low[0]) / cell;
    const y = (position[3 * node + 1] - low[1]) / cell;
    const z = (position[3 * node + 2] - low[2]) / cell;
    const u = x - (x | 0);
    const v = y - (y | 0);
    const w = z - (z | 0);
    for (let n = 0; n < 8; n++) weights[n] = (n & 1 ? u : 1 - u) * (n & 2 ? w : 1 - w) * (n & 4 ? v : 1 - v);
    return (x | 0) + (z | 0) * this.row + (y | 0) * this.layer;
  }
}

/** The sky light that reaches each cell. It falls layer by layer, spreading sideways as an overcast sky's does. */
function shineDown(sky: Float32Array, layers: Float32Array, row: number, layer: number): void {
  const light = new Float32Array(layer).fill(1);
  for (let first = layers.length - layer; first >= 0; first -= layer) {
    for (const stride of [1, row, 1, row]) blur(light, stride);
    for (let n = 0; n < layer; n++) {
      const border = n < row || n >= layer - row || n % row === 0;
      sky[first + n] = border ? 1 : light[n];
      light[n] = sky[first + n] / (1 + OPACITY * layers[first + n]);
    }
  }
}

/** A [1 2 1] blur along one axis, in place: two passes that each average a cell with one neighbour. */
function blur(values: Float32Array, stride: number): void {
  for (let n = 0; n < values.length - stride; n++) values[n] = 0.5 * (values[n] + values[n + stride]);
  for (let n = values.length - 1; n >= stride; n--) values[n] = 0.5 * (values[n] + values[n - stride]);
}
