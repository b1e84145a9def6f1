/** A grid of altitudes, as read from a file. */
export interface Elevation {
  width: number;
  height: number;
  /** Row by row, from the north-west corner. NaN where there is no data. In metres if `cell` is given, else 0 to 1. */
  altitudes: Float32Array;
  /** Metres between samples, eastward and southward. Only a survey has them: a PNG or `.r16` heightmap has none. */
  cell?: [x: number, z: number];
  /** Of a survey's middle, in degrees, where the file tells it. */
  latitude?: number;
  /** Of another planet or a moon, where 0 m is not the sea. */
  isExtraterrestrial?: boolean;
  /** What a heightmap that Ramure exported says of the land that it came from. */
  scale?: HeightmapScale;
  /** What had to be assumed or repaired in reading the file, as sentences for its user. */
  warnings?: string[];
}

/** In metres. */
export interface HeightmapScale extends Pick<Elevation, 'latitude' | 'isExtraterrestrial'> {
  width: number;
  depth: number;
  /** The real altitudes that black and white stand for. */
  lowest: number;
  highest: number;
  /** The real altitude of the sea or the plain. */
  datum: number;
  surround: 'sea' | 'plain';
  /** Whether the land was real, rather than generated. */
  isSurveyed?: boolean;
}

/** The least and the greatest altitude, leaving voids out. */
export function rangeOf(altitudes: Float32Array): [lowest: number, highest: number] {
  let [lowest, highest] = [Infinity, -Infinity];
  for (let at = 0; at < altitudes.length; at++) {
    if (altitudes[at] < lowest) lowest = altitudes[at];
    if (altitudes[at] > highest) highest = altitudes[at];
  }
  return [lowest, highest];
}
