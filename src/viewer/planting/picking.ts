// Where the listed trees stand in the picture.
import { vec2 } from 'gl-matrix';
import { clamp } from '../../core/elementary.ts';
import { type Vec3, vector } from '../../core/vector.ts';
import { type Pixel, placeInPicture, shownProjection } from '../stage/pointing.ts';
import type { State } from '../state.ts';

/** A tree as two upright bars: where each begins and ends, and its half-width, as shares of the height. */
const BARS = [
  [0, 0.4, 0.06],
  [0.5, 0.8, 0.24],
];
/** As a share of the picture's height: however small a tree is, a finger this near has it. */
const FINGER = 0.02;

/** Of the listed tree at a place, as it was last built. */
export function standingOf({ built }: State, place: number): { foot: Vec3; height: number } | undefined {
  const { instances, prototypes } = built?.world.scenery ?? {};
  const listed = built?.scene.forest.trees.length ?? 0;
  if (!instances || !prototypes || place >= listed) return undefined;
  const instance = instances.prototypeOf.length - listed + place;
  const [x, y, z, scale] = instances.placements.subarray(4 * instance);
  return { foot: vector(x, y, z), height: 2 * scale * prototypes[instances.prototypeOf[instance]].middle };
}

/** The place in the list of the nearest tree at a pixel, and the pixel of its foot. */
export function treeUnder(state: State, pixel: Pixel): { place: number; foot: Pixel } | undefined {
  const projection = shownProjection(state);
  let nearest: { place: number; foot: Pixel; scale: number } | undefined;
  for (const place of state.work.scene.forest.trees.keys()) {
    const tree = standingOf(state, place);
    if (!tree || !projection) continue;
    const [x, y, z] = tree.foot;
    const at = (share: number) => placeInPicture(projection, [x, y + share * tree.height, z]);
    const foot = at(0);
    if (!foot || (nearest && nearest.scale >= foot.scale)) continue;
    const isHit = BARS.some(([low, high, halfWidth]) => {
      const [from, to] = [at(low), at(high)];
      const reach = Math.max(halfWidth * tree.height * foot.scale, FINGER * projection.height);
      return from && to && distanceToSegment(pixel, from.pixel, to.pixel) < reach;
    });
    if (isHit) nearest = { place, foot: foot.pixel, scale: foot.scale };
  }
  return nearest;
}

function distanceToSegment(point: Pixel, from: Pixel, to: Pixel): number {
  const [along, offset] = [vec2.subtract([0, 0], to, from), vec2.subtract([0, 0], point, from)];
  const share = clamp(vec2.dot(offset, along) / (vec2.squaredLength(along) || 1), 0, 1);
  return vec2.distance(offset, vec2.scale(along, along, share));
}
