// Images of a tree, drawn beforehand (§8.3). They hold paint, normal and depth, and are lit in each frame.
import { vec3 } from 'gl-matrix';
import { type Box, centreOf, radiusOf } from '../core/box.ts';
import { hypot, radians, sin } from '../core/elementary.ts';
import { heading, vector } from '../core/vector.ts';
import type { RgbaImage } from '../formats/image.ts';
import type { Geometry } from '../geometry/geometry.ts';
import { paint, shadowBias } from '../geometry/paint.ts';
import type { RampedImage } from '../models/palette/image.ts';
import { TexelImager } from '../render/software/texel-imager.ts';
import { type ImageSet, packRelief, RELIEF_ONE, TEXEL_PAINT, TEXEL_RELIEF, TEXEL_WORDS } from '../world/images.ts';
import { axes } from '../world/projection.ts';
import { solidsOf } from '../world/world.ts';
import { mipsOf, type TreeImage } from './mips.ts';

/** One prototype's images, in the order of `ImageSet`. */
export interface ModelImages extends Omit<ImageSet, 'first'> {
  images: TreeImage[];
}

/** The directions that a tree is drawn from: rings of an elevation, in degrees, and a number of azimuths. */
const VIEWS = {
  many: [
    [3, 12],
    [18, 10],
    [38, 8],
    [62, 6],
  ],
  few: [
    [5, 6],
    [30, 6],
    [62, 6],
  ],
  single: [[0, 1]],
};

export type Views = keyof typeof VIEWS;

export function drawTreeImages(
  geometry: Geometry,
  materials: number[],
  box: Box,
  texelsPerMetre: number,
  views: Views,
): ModelImages {
  const imager = new TexelImager(solidsOf(geometry, materials));
  const eye = centreOf(box);
  const middle = vector(0, box.max[1] / 2, 0);
  const toMiddle = vec3.subtract(vector(), middle, eye);
  const depthStep = (radiusOf(box) + vec3.length(toMiddle)) / RELIEF_ONE;
  const side = 2 * Math.ceil(radiusOf(box) * texelsPerMetre);
  const focal: [number, number] = [texelsPerMetre, texelsPerMetre];
  const picture = { width: side, height: side, perspective: false, eye, focal, depthScale: 0.25 / radiusOf(box) };

  const draw = (azimuth: number, elevation: number): TreeImage[] => {
    const forward = vector();
    vec3.negate(forward, heading(azimuth, elevation));
    const frame = axes(forward, heading(azimuth, 0));
    return mipsOf({
      width: side,
      height: side,
      texels: imager.draw({ ...picture, ...frame }, middle, depthStep),
      middleX: side / 2 + vec3.dot(toMiddle, frame.right) * texelsPerMetre,
      middleY: side / 2 + vec3.dot(toMiddle, frame.down) * texelsPerMetre,
      texelsPerMetre,
    });
  };

  const [width, height, depth] = vec3.subtract(vector(), box.max, box.min);
  return {
    images: VIEWS[views].flatMap(([elevation, azimuths]) =>
      Array.from({ length: azimuths }, (_, i) => draw((360 * i) / azimuths, elevation)).flat(),
    ),
    rings: VIEWS[views].map(([elevation, azimuths]) => ({ rise: sin(radians(elevation)), azimuths })),
    girth: views === 'single' ? 0 : (width + depth) / 2 / height,
    depthStep,
    isPrelit: false,
  };
}

/** A picture keeps its own light and shade in the sun, and darkens in a shadow. It stands on its bottom edge. */
export function pictureAsImages(
  { width, height }: RgbaImage,
  { ramp, light }: RampedImage,
  materials: number[],
  metres: number,
): ModelImages {
  // The sun sees the same flat picture turned its own way, which must not shadow this one.
  const ownBias = shadowBias((metres * hypot(1, width / height)) / 2);
  const texels = new Int32Array(TEXEL_WORDS * ramp.length);
  for (let at = 0; at < ramp.length; at++) {
    if (ramp[at] >= materials.length) continue;
    const half = light[at] / 255 / 2;
    texels[TEXEL_WORDS * at + TEXEL_PAINT] = paint(materials[ramp[at]], half, half) | ownBias;
    texels[TEXEL_WORDS * at + TEXEL_RELIEF] = packRelief(0, 0, RELIEF_ONE, 0);
  }
  return {
    images: mipsOf({ width, height, texels, middleX: width / 2, middleY: height / 2, texelsPerMetre: height / metres }),
    rings: [{ rise: 0, azimuths: 1 }],
    girth: 0,
    depthStep: 0,
    isPrelit: true,
  };
}
