import { heading, type Vec3 } from '../../core/vector.ts';
import { Ground } from '../../world/ground.ts';
import { placeInPicture, shownProjection } from '../stage/pointing.ts';
import { currentLayout } from '../stage/stage.ts';
import type { State } from '../state.ts';

const CORNERS = 48;

/** Draws a ring on the ground, over each frame of the picture. Without a centre, it draws none. */
export function drawRing(path: SVGPathElement, state: State, centre?: Vec3, radius = 0): void {
  const [projection, layout] = [shownProjection(state), currentLayout(state)];
  path.removeAttribute('d');
  if (!centre || !projection || !layout) return;
  const ground = new Ground(state.picture?.framing.maps);
  const pixels = Array.from({ length: CORNERS + 1 }, (_, corner) => {
    const [east, , south] = heading((360 * corner) / CORNERS, 0);
    const [x, z] = [centre[0] + radius * east, centre[2] + radius * south];
    return placeInPicture(projection, [x, ground.altitudeAt(x, z), z])?.pixel;
  });
  const outline = ([left, top]: number[]) =>
    pixels
      .map((pixel, i) => (pixel ? `${pixels[i - 1] ? 'L' : 'M'}${pixel[0] + left} ${pixel[1] + top}` : ''))
      .join('');
  path.ownerSVGElement?.setAttribute('viewBox', `0 0 ${layout.width} ${layout.height}`);
  path.setAttribute('d', outline([0, 0]) + outline(layout.second));
}
