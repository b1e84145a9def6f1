/** A grid of altitudes, as read from a file. */
export interface Elevation {
  width: number;
  height: number;
  /** Row by row, from the north-west corner. NaN where there is no data. In metres if `cell` is given, else 0 to 1. */
  altitudes: Float32Array;
  /** Metres between samples, eastward and southward. Absent from files that carry no scale, such as PNG and `.r16`. */
  cell?: [x: number, z: number];
}
