// What a pointer is over, in the picture that is on screen.
import { vec3 } from 'gl-matrix';
import { type Vec3, vector } from '../../core/vector.ts';
import { viewOf } from '../../scene/view.ts';
import { cameraProjection } from '../../world/camera.ts';
import { Ground } from '../../world/ground.ts';
import type { Projection } from '../../world/projection.ts';
import { byId } from '../dom.ts';
import type { State } from '../state.ts';
import { currentLayout } from './stage.ts';

export type Pixel = [x: number, y: number];

/** How far a ray is followed, in reaches of the subject. */
const FARTHEST = 12;

export const shownProjection = ({ picture }: State): Projection | undefined =>
  picture && cameraProjection(picture.framing, viewOf(picture.scene));

/** Either frame of a pair gives the same pixel. */
export function pixelUnder(state: State, { clientX, clientY }: MouseEvent): Pixel | undefined {
  const layout = currentLayout(state);
  if (!layout) return undefined;
  const { left, top, width, height } = byId('frame').getBoundingClientRect();
  const [x, y] = [((clientX - left) / width) * layout.width, ((clientY - top) / height) * layout.height];
  const [secondX, secondY] = layout.second;
  return [x >= secondX ? x - secondX : x, y >= secondY ? y - secondY : y];
}

export function groundUnder(state: State, [x, y]: Pixel): Vec3 | undefined {
  const projection = shownProjection(state);
  if (!projection || !state.picture) return undefined;
  const { width, height, perspective, eye, right, down, forward, focal } = projection;
  const { maps, reach } = state.picture.framing;
  const aside = vec3.scale(vector(), right, (x - width / 2) / focal[0]) as Vec3;
  vec3.scaleAndAdd(aside, aside, down, (y - height / 2) / focal[1]);
  const origin = perspective ? eye : vec3.scaleAndAdd(aside, vec3.add(aside, aside, eye), forward, -2 * reach);
  const direction = perspective ? vec3.normalize(aside, vec3.add(aside, aside, forward)) : forward;
  return new Ground(maps).hit(origin as Vec3, direction as Vec3, FARTHEST * reach + vec3.length(eye));
}

/** A point's pixel, and how many pixels a metre covers there. Nothing if it is behind the eye. */
export function placeInPicture(
  { width, height, perspective, eye, right, down, forward, focal }: Projection,
  point: Vec3,
) {
  const offset = vec3.subtract(vector(), point, eye);
  const scale = focal[0] / (perspective ? vec3.dot(offset, forward) : 1);
  const pixel: Pixel = [width / 2 + scale * vec3.dot(offset, right), height / 2 + scale * vec3.dot(offset, down)];
  return scale > 0 ? { pixel, scale } : undefined;
}
