// Which tiles of the land one picture draws, and each at which level.
import { vec3 } from 'gl-matrix';
import { hypot } from '../core/elementary.ts';
import { type Vec3, vector } from '../core/vector.ts';
import { FACES, LISTS, type ListRange, VERTICES } from '../geometry/lists.ts';
import type { TiledTerrain } from '../geometry/tiles.ts';
import type { Draw } from './draws.ts';
import { Frustum } from './frustum.ts';
import type { Land } from './land.ts';
import type { Projection } from './projection.ts';
import type { Light } from './sun.ts';

/** Whose picture it is. */
export type Viewer = 'eye' | 'mirror' | 'sun';

interface TileRange extends ListRange {
  /** In metres: no part of the tile is less far ahead of the eye. */
  ahead: number;
}

/** The most that a level may be off by, in pixels or in texels of the shadow map. */
const MOST_ERROR = 0.9;

/** The share of the land's shadow bias that the sun's levels may use up. The rest is for Gouraud shading. */
const SHARE_OF_BIAS = 0.5;

/** The sun sees the land set back by its bias, so that whatever stands on it casts a shadow right from its foot. */
export function drawOfLand({ terrain, strata }: Land, projection: Projection, light: Light, viewer: Viewer): Draw {
  const { spheres, ownTiles, landTiles } = terrain;
  if (viewer !== 'sun') {
    const tiles = viewer === 'eye' ? spheres.length / 4 : landTiles;
    return { geometry: terrain, projection, light, ranges: nearestFirst(tilesInView(terrain, tiles, projection, 0)) };
  }
  const eye = vec3.scaleAndAdd(vector(), projection.eye, projection.forward, -strata.shadowBias) as Vec3;
  // The bias lies along the sun's rays, and errors are heights.
  const allowance = SHARE_OF_BIAS * strata.shadowBias * Math.abs(projection.forward[1]);
  return {
    geometry: terrain,
    projection: { ...projection, eye },
    light,
    ranges: tilesInView(terrain, ownTiles, projection, allowance),
  };
}

/** One range for each of the first tiles that is in view: its coarsest level whose error, less `allowance` metres, is too small to see. */
function tilesInView(terrain: TiledTerrain, tiles: number, projection: Projection, allowance: number): TileRange[] {
  const { spheres, firstLevels, errors, vertexEnds, faceEnds } = terrain;
  const frustum = new Frustum(projection);
  const ranges: TileRange[] = [];
  for (let tile = 0; tile < tiles; tile++) {
    if (!frustum.meets(spheres, tile)) continue;
    const ahead = distanceTo(projection, spheres, tile);
    const tolerance = MOST_ERROR * smallestPixel(projection, ahead) + allowance;
    let level = firstLevels[tile];
    while (errors[level] > tolerance) level++;
    if (faceEnds[level] === faceEnds[level + 1]) continue;
    const [from, to] = [new Uint32Array(LISTS), new Uint32Array(LISTS)];
    from[VERTICES] = vertexEnds[firstLevels[tile]];
    to[VERTICES] = vertexEnds[level + 1];
    from[FACES] = faceEnds[level];
    to[FACES] = faceEnds[level + 1];
    ranges.push({ from, to, ahead });
  }
  return ranges;
}

/** So that most of what is hidden fails the depth test before it is shaded. */
const nearestFirst = (ranges: TileRange[]): TileRange[] => ranges.sort((a, b) => a.ahead - b.ahead);

function distanceTo({ eye, forward }: Projection, spheres: Float32Array, tile: number): number {
  let ahead = -spheres[4 * tile + 3];
  for (let axis = 0; axis < 3; axis++) ahead += (spheres[4 * tile + axis] - eye[axis]) * forward[axis];
  return ahead;
}

/** The least height, in metres, that moves a point so far `ahead` by one pixel. */
function smallestPixel({ perspective, focal, height }: Projection, ahead: number): number {
  // Perspective stretches things toward the top and the bottom of the picture.
  return perspective ? Math.max(ahead, 0) / hypot(focal[1], height / 2) : 1 / focal[1];
}
