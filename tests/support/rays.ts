// Ray casting: slow, and independent of both renderers.
import { vec3 } from 'gl-matrix';

const v = () => [0, 0, 0];

export function rayThrough({ perspective, eye, right, down, forward, focal, width, height }, x, y) {
  const aside = vec3.scale(v(), right, (x + 0.5 - width / 2) / focal[0]);
  vec3.scaleAndAdd(aside, aside, down, (y + 0.5 - height / 2) / focal[1]);
  if (perspective) return { origin: eye, direction: vec3.add(v(), forward, aside) };
  return { origin: vec3.scaleAndAdd(v(), vec3.add(v(), eye, aside), forward, -1000), direction: forward };
}

/** Möller and Trumbore's test. Returns how far along the ray the triangle is, or Infinity. */
export function meet({ origin, direction }, [a, b, c], frontOnly = false) {
  const [ab, ac, ao] = [b, c, origin].map((point) => vec3.subtract(v(), point, a));
  const p = vec3.cross(v(), direction, ac);
  const q = vec3.cross(v(), ao, ab);
  const determinant = vec3.dot(ab, p);
  const [s, t] = [vec3.dot(ao, p) / determinant, vec3.dot(direction, q) / determinant];
  if ((frontOnly && determinant <= 0) || !(s >= 0 && t >= 0 && s + t <= 1)) return Infinity;
  return vec3.dot(ac, q) / determinant;
}

/** The first of the triangles that a ray meets beyond `from`. */
export function firstMet(ray, triangles, from, frontOnly = false) {
  let best = { index: -1, distance: Infinity };
  for (const [index, triangle] of triangles.entries()) {
    const distance = meet(ray, triangle, frontOnly);
    if (distance > from && distance < best.distance) best = { index, distance };
  }
  return best;
}

export const pointOn = ({ origin, direction }, distance) => vec3.scaleAndAdd(v(), origin, direction, distance);

export const trianglesOf = (positions, indices) =>
  Array.from({ length: indices.length / 3 }, (_, i) =>
    [...indices.subarray(3 * i, 3 * i + 3)].map((vertex) => [...positions.subarray(3 * vertex, 3 * vertex + 3)]),
  );
