/** Twice the area on the map of the triangle from (x, z) to two vertices; positive if counter-clockwise from above. */
export function turn(position: Float32Array, x: number, z: number, a: number, b: number): number {
  return (position[3 * a + 2] - z) * (position[3 * b] - x) - (position[3 * a] - x) * (position[3 * b + 2] - z);
}
