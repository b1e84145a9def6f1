import { mix } from '../../core/elementary.ts';
import { fromHex, type Lab, toHex, toLab } from './colour.ts';

const SHADOW_STOPS = 6;
const HIGHLIGHT_STOPS = 3;
/** The blue that the sky lends to what the sun does not reach. */
const SKYLIGHT = { a: -0.004, b: -0.042 };
const SUNLIGHT: Lab = { l: 0.99, a: -0.012, b: 0.075 };

/**
 * A ramp's stops as a painter would mix them: deep cool shadow at level 0, the base colour two thirds of the way up,
 * then a warm highlight. Greens run from teal to yellow, browns from plum to ochre, and snow from blue to cream.
 */
export function paintersRamp(base: string): string[] {
  const colour = toLab(...fromHex(base));
  const shadows = Array.from({ length: SHADOW_STOPS }, (_, i) => shadow(colour, 1 - i / SHADOW_STOPS));
  const highlights = Array.from({ length: HIGHLIGHT_STOPS }, (_, i) => highlight(colour, (i + 1) / HIGHLIGHT_STOPS));
  return [...shadows.map(toHex), base, ...highlights.map(toHex)];
}

function shadow({ l, a, b }: Lab, depth: number): Lab {
  // Chroma holds up through the half-shades, which would otherwise turn muddy.
  const kept = 1 - depth * (0.25 + 0.45 * depth);
  const cool = depth * (0.4 + l);
  return { l: l * (1 - 0.62 * depth), a: a * kept + SKYLIGHT.a * cool, b: b * kept + SKYLIGHT.b * cool };
}

function highlight({ l, a, b }: Lab, height: number): Lab {
  const share = 0.45 * height;
  return {
    l: mix(l, Math.max(l, SUNLIGHT.l), share),
    a: mix(a, SUNLIGHT.a, 0.8 * share),
    b: b + SUNLIGHT.b * share * (b < 0 ? 1.3 : 0.9),
  };
}
