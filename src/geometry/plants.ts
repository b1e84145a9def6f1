// The templates of what grows on the ground, each from coarse to fine.
import { cos, mix, sin, TURN } from '../core/elementary.ts';
import { jitter, random } from '../core/random.ts';
import type { Vec3 } from '../core/vector.ts';
import type { OrganShapes } from './organs.ts';
import { FULL_SHADE } from './paint.ts';
import { type Template, TemplateBuilder } from './template.ts';

/** The kinds of organ. */
export const TUFT = 0;
export const STEM = 1;
export const BLOOM = 2;
export const FALLEN_LEAF = 3;
export const FROND = 4;

/** In pixels per metre. */
const LEVELS_FROM = [0, 50, 130];

export const plantShapes = (scale: number): OrganShapes => ({
  templates: [
    [tuft(2, 0.11), tuft(5, 0.06), tuft(9, 0.036)],
    [
      shape([
        [-0.02, 0, 0],
        [0.02, 0, 0],
        [0, 1, 0],
      ]),
    ],
    [
      shape([
        [-0.09, 0.92, -0.03],
        [0.09, 0.92, 0.03],
        [0, 1.08, 0.07],
      ]),
      flower(3),
      flower(6),
    ],
    [
      shape([
        [0, 0, 0],
        [0.36, 0.5, 0.1],
        [-0.2, 1, 0],
      ]),
      fallenLeaf(),
    ],
    [frond(2), frond(6), frond(12)],
  ],
  levelsFrom: LEVELS_FROM.map((from) => from / scale),
  usualLevel: 0,
});

const shape = (corners: Vec3[]): Template => new TemplateBuilder().polygon(corners, FULL_SHADE).finish();

/** Blades fan out all round. The finest are bent, and dark at the foot. */
function tuft(blades: number, halfWidth: number): Template {
  const builder = new TemplateBuilder();
  for (let blade = 0; blade < blades; blade++) {
    const [east, south] = [sin(0.382 * TURN * blade + 1), cos(0.382 * TURN * blade + 1)];
    const height = mix(0.55, 1.05, random(blade, 1));
    const shade = FULL_SHADE * (blade & 1 ? 0.8 : 1.14) * (1 + 0.08 * jitter(blade, 2));
    const at = (out: number, up: number, aside: number): Vec3 => [
      out * east + aside * south,
      up * height,
      out * south - aside * east,
    ];
    const foot = [at(0.2, 0, -halfWidth), at(0.2, 0, halfWidth)];
    const knee = [at(0.3, 0.55, halfWidth), at(0.3, 0.55, -halfWidth)];
    if (blades < 9) builder.polygon([...foot, at(0.55, 1, 0)], shade);
    else builder.polygon([at(0.15, -0.1, 0), ...knee], 0.86 * shade).polygon([...knee, at(0.62, 1, 0)], 1.06 * shade);
  }
  return builder.finish();
}

/** It stands where the tip of a stem does, and has the same foot, so that the two swing as one. */
function flower(petals: number): Template {
  const builder = new TemplateBuilder();
  const at = (turns: number, out: number): Vec3 => [
    out * sin(TURN * turns),
    1 + 0.6 * out * cos(TURN * turns),
    0.8 * out * cos(TURN * turns),
  ];
  for (let petal = 0; petal < petals; petal++) {
    const corners = [at(0, 0), at((petal - 0.36) / petals, 0.1), at((petal + 0.36) / petals, 0.1)];
    builder.polygon(corners, FULL_SHADE * (petal & 1 ? 1.3 : 1.12));
  }
  return builder.finish();
}

function fallenLeaf(): Template {
  const half = (side: number): Vec3[] => [
    [0, 0, 0],
    [0.3 * side, 0.3, 0.1],
    [0.26 * side, 0.65, 0.1],
    [0, 1, 0],
  ];
  return new TemplateBuilder()
    .polygon(half(1), 1.08 * FULL_SHADE)
    .polygon(half(-1), 0.88 * FULL_SHADE)
    .finish();
}

/** It arches back, with so many pairs of pinnae. */
function frond(pairs: number): Template {
  const builder = new TemplateBuilder();
  const at = (aside: number, along: number): Vec3 => [aside, along, 0.9 * along * (1 - along) - 0.25 * Math.abs(aside)];
  for (let pinna = 0; pinna < 2 * pairs; pinna++) {
    const from = 0.15 + (0.85 * (pinna >> 1)) / pairs;
    const reach = (pinna & 1 ? -0.3 : 0.3) * (1.05 - from);
    const shade = FULL_SHADE * (pinna & 1 ? 0.9 : 1.08);
    builder.polygon([at(0, from), at(reach, from + 0.11), at(0, from + 0.85 / pairs)], shade);
  }
  return builder.finish();
}
