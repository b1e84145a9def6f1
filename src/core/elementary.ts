// The built-in sin, exp, log and the like differ between JavaScript engines in the last bit, and drainage or a
// rounded vertex can amplify one bit into other pixels. These use only + − × ÷ and sqrt, which IEEE 754 fixes.

export const TURN = 2 * Math.PI;

export const radians = (angle: number): number => angle * (Math.PI / 180);
export const degrees = (angle: number): number => angle * (180 / Math.PI);

/** The sine of an angle in radians. */
export function sin(angle: number): number {
  const halfTurns = Math.round(angle / Math.PI);
  const x = angle - halfTurns * Math.PI;
  const s = x * x;
  // Taylor's series on [−π/2, π/2], to within 1e-13.
  const tail = 1 / 362880 + s * (-1 / 39916800 + s * (1 / 6227020800 + s * (-1 / 1307674368e3 + s / 355687428096e3)));
  const sine = x * (1 + s * (-1 / 6 + s * (1 / 120 + s * (-1 / 5040 + s * tail))));
  return halfTurns & 1 ? -sine : sine;
}

export const cos = (angle: number): number => sin(angle + Math.PI / 2);
export const tan = (angle: number): number => sin(angle) / cos(angle);

/** The angle of (x, y) from the x axis, in (−π, π]. */
export function atan2(y: number, x: number): number {
  const length = Math.sqrt(x * x + y * y);
  if (length === 0) return 0;
  // Halve the angle three times, so that the series converges at once.
  let tangent = y / (length + Math.abs(x));
  tangent /= 1 + Math.sqrt(1 + tangent * tangent);
  tangent /= 1 + Math.sqrt(1 + tangent * tangent);
  const angle = 8 * oddSeries(tangent, -tangent * tangent);
  return x < 0 ? (y < 0 ? -Math.PI : Math.PI) - angle : angle;
}

export function exp(x: number): number {
  let doublings = Math.round(clamp(x / Math.LN2, -1100, 1100));
  const rest = clamp(x - doublings * Math.LN2, -1, 1);
  let result = 1;
  for (let n = 12; n > 0; n--) result = 1 + (result * rest) / n;
  let factor = doublings < 0 ? 0.5 : 2;
  for (doublings = Math.abs(doublings); doublings > 0; doublings >>= 1) {
    if (doublings & 1) result *= factor;
    factor *= factor;
  }
  return result;
}

/** The natural logarithm of a positive, finite number. */
export function log(x: number): number {
  let mantissa = x;
  let exponent = 0;
  for (; mantissa > Math.SQRT2 && exponent < 1100; exponent++) mantissa *= 0.5;
  for (; mantissa < Math.SQRT1_2 && exponent > -1100; exponent--) mantissa *= 2;
  const ratio = (mantissa - 1) / (mantissa + 1);
  return exponent * Math.LN2 + 2 * oddSeries(ratio, ratio * ratio);
}

/** `base` to any power, for a base of zero or more. */
export function pow(base: number, exponent: number): number {
  if (exponent === 0) return 1;
  return base > 0 ? exp(exponent * log(base)) : 0;
}

/** x·(1 + s/3 + s²/5 + …): the arctangent when s = −x², the inverse hyperbolic tangent when s = x². */
function oddSeries(x: number, s: number): number {
  return x * (1 + s * (1 / 3 + s * (1 / 5 + s * (1 / 7 + s * (1 / 9 + s * (1 / 11 + s * (1 / 13 + s / 15)))))));
}

export const clamp = (x: number, min: number, max: number): number => Math.min(Math.max(x, min), max);

/** From 0 to `max`. Truncating first lets the comparisons be of integers, which are much faster. */
export const clampWhole = (x: number, max: number): number => clamp(x | 0, 0, max);

export const mix = (from: number, to: number, share: number): number => from + (to - from) * share;

/** 0 up to `start`, 1 from `end`, and an S-curve between. */
export function smoothstep(start: number, end: number, x: number): number {
  const t = clamp((x - start) / (end - start), 0, 1);
  return t * t * (3 - 2 * t);
}

export const hypot = (x: number, y: number, z = 0): number => Math.sqrt(x * x + y * y + z * z);
