// What kind of ground a colour stands for, and the level ground under a lone tree.
import { hypot } from '../core/elementary.ts';
import { random } from '../core/random.ts';
import type { Vec3 } from '../core/vector.ts';
import { GROUND_RAMP } from '../geometry/paint.ts';
import { blend } from '../models/palette/blend.ts';
import { chroma, fromHex, toLab } from '../models/palette/colour.ts';
import { drynessOf, type Soil, type Spot } from '../models/relief/cover.ts';

export const STRAW = '#b4ac62';

/** Ground has only a colour: green is a meadow, yellow a steppe, white is snow, and any other is stony. Under trees, dark or lush ground is a wood's floor. */
export function soilOf(colour: string, isWooded = false): Soil | undefined {
  const lab = toLab(...fromHex(colour));
  if (isWooded && (lab.l < 0.62 || lab.a < -0.06)) return 'wood';
  if (lab.l > 0.88) return undefined;
  if (chroma(lab) < 0.05 || lab.b < 1.2 * lab.a) return 'stony';
  return lab.a < -0.02 ? 'meadow' : 'steppe';
}

/** A meadow fades toward straw in autumn, in a scene that has a season of its own. */
export const groundInSeason = (colour: string, season?: number): string =>
  season !== undefined && soilOf(colour) === 'meadow' ? blend(colour, STRAW, 0.5 * drynessOf(season)) : colour;

/** Level ground, which is in shade under some crowns. */
export interface Lawn {
  soil?: Soil;
  crowns: { foot: Vec3; radius: number }[];
}

export function spotsOnLawn({ soil, crowns }: Lawn) {
  const spotOf = (own: Soil): Spot => ({ altitude: 0, normal: [0, 1, 0], soil: own, ramp: GROUND_RAMP });
  const [open, shaded] = [soil && spotOf(soil), soil && spotOf(soil === 'meadow' ? 'shade' : soil)];
  return (x: number, z: number): Spot | undefined => {
    const reach = 0.6 + 0.6 * random(1e3 * x, 1e3 * z);
    return crowns.some(({ foot, radius }) => hypot(x - foot[0], z - foot[2]) < reach * radius) ? shaded : open;
  };
}
