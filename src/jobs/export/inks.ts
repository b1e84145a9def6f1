import { clampWhole, pow } from '../../core/elementary.ts';
import { read, type Vec3, vector } from '../../core/vector.ts';
import { ambientOf, directOf, FULL_LIGHT, MATERIAL_MASK, RAMP_MASK } from '../../geometry/paint.ts';
import { CELLS, placeInTable, type Shading } from '../../models/palette/shading.ts';

/** The share of direct sun that is baked into a colour, beside the ambient light that darkens a crown's depths. */
const MEAN_SUN = 0.6;

/** The colours that paints have with no sun in particular, for an engine to light. */
export class Inks {
  readonly materials: ArrayLike<number>;
  readonly shading: Shading;
  private readonly linear: Float32Array;

  constructor(materials: ArrayLike<number>, shading: Shading) {
    this.materials = materials;
    this.shading = shading;
    this.linear = Float32Array.from(shading.palette, linearLight);
  }

  indexOf(paint: number, brightness = 1): number {
    const light = clampWhole(brightness * (ambientOf(paint) + MEAN_SUN * directOf(paint)), FULL_LIGHT);
    return this.shading.table[placeInTable(this.materials[paint & MATERIAL_MASK] & RAMP_MASK, 0, light, CELLS / 2)];
  }

  /** In linear light. */
  colourOf(paint: number): Vec3 {
    return read(vector(), this.linear, this.indexOf(paint));
  }

  /** What a texture drawn in one paint is multiplied by to show another, as far as darkening can do that. */
  multiplier(drawn: number, wanted: number): Vec3 {
    const from = this.colourOf(drawn);
    return this.colourOf(wanted).map((channel, at) => (channel < from[at] ? channel / from[at] : 1)) as Vec3;
  }
}

/** Linear light for an 8-bit sRGB channel. */
function linearLight(channel: number): number {
  const value = channel / 255;
  return value <= 0.04045 ? value / 12.92 : Math.min(1, pow((value + 0.055) / 1.055, 2.4));
}
