// Images of a tree, drawn beforehand (§8.3). They hold lit surfaces, not colours, so haze and the shadows of
// mountains still apply to them. They depend on the sun, and never on the camera.

import { vec3 } from 'gl-matrix';
import type { RgbaImage } from '../formats/image.ts';
import { type Box, centreOf, radiusOf } from '../math/box.ts';
import { hypot, radians, sin } from '../math/elementary.ts';
import type { Part } from '../math/parts.ts';
import { heading, vector } from '../math/vector.ts';
import type { Geometry } from '../mesh/geometry.ts';
import { leeway, paint } from '../mesh/paint.ts';
import type { rampsOfImage } from '../palette/image.ts';
import { SurfaceImager } from '../software/imager.ts';
import { axes } from '../world/projection.ts';
import { prototypeOf, standingAt } from '../world/scenery.ts';
import { fitSunFrame, lightOf, type Sun } from '../world/sun.ts';
import { reductionsOf, type TreeImage } from './reductions.ts';

/** As `ImageSet` orders them. */
export interface ModelImages {
  images: TreeImage[];
  azimuths: number;
  rises: number[];
  /** Half the tree's height. */
  middle: number;
}

const AZIMUTHS = 6;
const ELEVATIONS = [5, 30, 62];

export function drawTreeImages(
  geometry: Part<Geometry>,
  materials: number[],
  box: Box,
  texelsPerMetre: number,
  sun: Sun,
  { several, shadows }: { several: boolean; shadows: boolean },
): ModelImages {
  const side = 2 * Math.ceil(radiusOf(box) * texelsPerMetre);
  const { id } = geometry;
  const scenery = { id, prototypes: [prototypeOf(geometry)], instances: { id, ...standingAt([vector()]) } };
  const moment = { light: lightOf(sun), sunFrame: shadows ? { id, ...fitSunFrame(sun, box, side, 0) } : undefined };
  const imager = new SurfaceImager({
    scenery,
    casters: scenery,
    materials: { id, table: Int32Array.from(materials) },
    moment,
  });
  // In the landscape's shadow map the tree is a card through its middle, which must not shadow this one.
  const ownLeeway = leeway(radiusOf(box));

  const draw = (azimuth: number, elevation: number): TreeImage[] => {
    const forward = vector();
    vec3.negate(forward, heading(azimuth, elevation));
    const frame = axes(forward, heading(azimuth, 0));
    const eye = centreOf(box);
    const focal: [number, number] = [texelsPerMetre, texelsPerMetre];
    const projection = {
      width: side,
      height: side,
      perspective: false,
      eye,
      ...frame,
      focal,
      depthScale: 0.25 / radiusOf(box),
    };
    return reductionsOf({
      width: side,
      height: side,
      surfaces: imager.draw(projection, ownLeeway),
      footX: side / 2 - vec3.dot(eye, frame.right) * texelsPerMetre,
      footY: side / 2 - vec3.dot(eye, frame.down) * texelsPerMetre,
      texelsPerMetre,
    });
  };

  const elevations = several ? ELEVATIONS : [0];
  const azimuths = several ? AZIMUTHS : 1;
  const images = elevations.flatMap((elevation) =>
    Array.from({ length: azimuths }, (_, i) =>
      draw(several ? (360 * i) / azimuths : sun.azimuth + 45, elevation),
    ).flat(),
  );
  images.push(...draw(sun.azimuth, sun.elevation));
  return { images, azimuths, rises: elevations.map((elevation) => sin(radians(elevation))), middle: box.max[1] / 2 };
}

/** A picture keeps its own light and shade in the sun, and darkens in a shadow. It stands on its bottom edge. */
export function pictureAsImages(
  { width, height }: RgbaImage,
  { ramp, light }: ReturnType<typeof rampsOfImage>,
  rampNumbers: number[],
  metres: number,
): ModelImages {
  const ownLeeway = leeway((metres * hypot(1, width / height)) / 2);
  const surfaces = Int32Array.from(ramp, (own, at) =>
    own < rampNumbers.length ? paint(rampNumbers[own], light[at] / 510, light[at] / 510) | ownLeeway : 0,
  );
  const image = { width, height, surfaces, footX: width / 2, footY: height, texelsPerMetre: height / metres };
  const sizes = reductionsOf(image);
  return { images: [...sizes, ...sizes], azimuths: 1, rises: [0], middle: metres / 2 };
}
