// Pictures of parts of a tree, drawn by the software renderer into the tiles of one texture.
import { vec3 } from 'gl-matrix';
import { boundsOf } from '../../../build/mips.ts';
import { clamp } from '../../../core/elementary.ts';
import { type Vec3, vector } from '../../../core/vector.ts';
import type { Texture } from '../../../formats/glb.ts';
import { encodePng } from '../../../formats/png.ts';
import type { Geometry } from '../../../geometry/geometry.ts';
import { TexelImager } from '../../../render/software/texel-imager.ts';
import { frameOf } from '../../../world/frame.ts';
import { RELIEF_ONE, reliefField, TEXEL_PAINT, TEXEL_RELIEF, TEXEL_WORDS } from '../../../world/images.ts';
import type { Projection } from '../../../world/projection.ts';
import { solidsOf } from '../../../world/world.ts';
import type { Inks } from '../inks.ts';

/** A rectangle in space. Its front is toward `right` × `up`. */
export interface Pane {
  centre: Vec3;
  right: Vec3;
  up: Vec3;
  width: number;
  height: number;
}

export const frontOf = ({ right, up }: Pick<Pane, 'right' | 'up'>): Vec3 => vec3.cross(vector(), right, up) as Vec3;

/** Shares run from −½ to ½. */
export function pointOn({ centre, right, up, width, height }: Pane, rightward: number, upward: number): Vec3 {
  const point = vec3.scaleAndAdd(vector(), centre, right, rightward * width);
  return vec3.scaleAndAdd(point, point, up, upward * height) as Vec3;
}

/** Anticlockwise, as `pointOn` counts. */
export const CORNERS = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];

export type Crop = [left: number, right: number, bottom: number, top: number];

export const cropped = <T extends Pane>(pane: T, [left, right, bottom, top]: Crop): T => ({
  ...pane,
  centre: pointOn(pane, (left + right) / 2, (bottom + top) / 2),
  width: (right - left) * pane.width,
  height: (top - bottom) * pane.height,
});

/** The texels along the side of the picture that a crop is judged from. */
const PREVIEW = 64;
/** The share of a tile that stays clear on each side, so that its neighbours do not bleed into its mipmaps. */
const GUTTER = 1 / 64;
/** How much lighter the front of a picture is than its middle. */
const DEPTH_CUE = 0.22;
/** Alpha tests: the usual one, and the lowest that a picture of a few leaves may have. */
const CUTOFF = { usual: 0.36, least: 0.12 };

export class Cutouts {
  /** The texels along a picture's side. */
  readonly span: number;
  private readonly inks: Inks;
  private readonly side: number;
  private readonly columns: number;
  private readonly tile: number;
  private readonly indices: Uint8Array;

  constructor(inks: Inks, side: number, columns: number) {
    this.inks = inks;
    this.side = side;
    this.columns = columns;
    this.tile = Math.floor(side / columns);
    this.span = this.tile - 2 * Math.ceil(GUTTER * this.tile);
    this.indices = new Uint8Array(side * side).fill(inks.shading.transparentIndex as number);
  }

  /** The part of a pane in which anything shows: from left to right, then from bottom to top, as `pointOn` counts. */
  cropOf(geometry: Geometry, pane: Pane): Crop {
    const texels = this.texelsOf(geometry, pane, PREVIEW);
    const bounds = boundsOf({ width: PREVIEW, height: PREVIEW, texels });
    const [left, top] = bounds.slice(0, 2).map((first) => Math.min(first, PREVIEW / 2));
    const [right, bottom] = bounds.slice(2).map((last) => Math.max(last, PREVIEW / 2));
    return [
      (left - 1) / PREVIEW - 0.5,
      (right + 2) / PREVIEW - 0.5,
      0.5 - (bottom + 2) / PREVIEW,
      0.5 - (top - 1) / PREVIEW,
    ];
  }

  /** Draws into a tile what a pane frames, with all that is in front of it and behind it. */
  draw(tile: number, geometry: Geometry, pane: Pane, brightness = 1): void {
    const { span, side, inks, indices } = this;
    const texels = this.texelsOf(geometry, pane, span);
    const [left, top] = this.cornerOf(tile);
    for (let y = 0, at = 0; y < span; y++) {
      for (let x = 0; x < span; x++, at += TEXEL_WORDS) {
        const paint = texels[at + TEXEL_PAINT];
        if (paint === 0) continue;
        const nearness = clamp(reliefField(texels[at + TEXEL_RELIEF], 3) / RELIEF_ONE, -1, 0.4);
        indices[(top + y) * side + left + x] = inks.indexOf(paint, brightness + DEPTH_CUE * nearness);
      }
    }
  }

  /** Where a tile shows the point that `pointOn` gives. */
  uvOf(tile: number, rightward: number, upward: number): [number, number] {
    const [left, top] = this.cornerOf(tile);
    return [(left + (0.5 + rightward) * this.span) / this.side, (top + (0.5 - upward) * this.span) / this.side];
  }

  /**
   * The clear texels have the mean colour of the others, so that filtering draws no fringe. The alpha test of leafy cards
   * is under their mean cover, which is what the last mipmap holds, so that a far crown does not thin away.
   */
  finish(isLeafy: boolean): Texture {
    const { side, indices } = this;
    const frame = frameOf(side, side, indices, this.inks.shading);
    const clear = frame.transparentIndex as number;
    const counts = new Uint32Array(256);
    for (const index of indices) counts[index]++;
    const drawn = indices.length - counts[clear] || 1;
    counts[clear] = 0;
    for (let channel = 0; channel < 3; channel++) {
      const sum = counts.reduce(
        (total, count, index) => total + (count && count * frame.palette[3 * index + channel]),
        0,
      );
      frame.palette[3 * clear + channel] = sum / drawn;
    }
    const cutoff = isLeafy ? clamp((0.8 * drawn) / indices.length, CUTOFF.least, CUTOFF.usual) : CUTOFF.usual;
    return { png: encodePng(frame), cutoff };
  }

  private texelsOf(geometry: Geometry, pane: Pane, span: number): Int32Array {
    const reach = Math.max(pane.width, pane.height);
    const projection: Projection = {
      width: span,
      height: span,
      perspective: false,
      eye: pane.centre,
      right: pane.right,
      down: vec3.negate(vector(), pane.up) as Vec3,
      forward: vec3.negate(vector(), frontOf(pane)) as Vec3,
      focal: [span / pane.width, span / pane.height],
      depthScale: 0.02 / reach,
    };
    return new TexelImager(solidsOf(geometry, this.inks.materials)).draw(
      projection,
      pane.centre,
      reach / 2 / RELIEF_ONE,
    );
  }

  private cornerOf(tile: number): [number, number] {
    const gutter = (this.tile - this.span) / 2;
    return [(tile % this.columns) * this.tile + gutter, Math.floor(tile / this.columns) * this.tile + gutter];
  }
}
