// Ray casting: slow, and independent of both renderers.
import { vec3 } from 'gl-matrix';

const v = () => [0, 0, 0];

export function rayThrough({ perspective, eye, right, down, forward, focal, width, height }, x, y) {
  const aside = vec3.scale(v(), right, (x + 0.5 - width / 2) / focal[0]);
  vec3.scaleAndAdd(aside, aside, down, (y + 0.5 - height / 2) / focal[1]);
  if (perspective) return { origin: eye, direction: vec3.add(v(), forward, aside) };
  return { origin: vec3.scaleAndAdd(v(), vec3.add(v(), eye, aside), forward, -1000), direction: forward };
}

/** The volume that three vectors span. */
const volume = (a, b, c) =>
  a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0]);

const between = (from, to) => [to[0] - from[0], to[1] - from[1], to[2] - from[2]];

/** Möller and Trumbore's test. Returns how far along the ray the triangle is, or Infinity. */
export function meet({ origin, direction }, corners, frontOnly = false) {
  const ab = between(corners[0], corners[1]);
  const ac = between(corners[0], corners[2]);
  const ao = between(corners[0], origin);
  const determinant = volume(ab, direction, ac);
  const s = volume(ao, direction, ac) / determinant;
  const t = volume(direction, ao, ab) / determinant;
  if ((frontOnly && determinant <= 0) || !(s >= 0 && t >= 0 && s + t <= 1)) return Infinity;
  return volume(ac, ao, ab) / determinant;
}

/** The first of the triangles that a ray meets beyond `from`. */
export function firstMet(ray, triangles, from, frontOnly = false) {
  let best = { index: -1, distance: Infinity };
  for (let index = 0; index < triangles.length; index++) {
    const distance = meet(ray, triangles[index], frontOnly);
    if (distance > from && distance < best.distance) best = { index, distance };
  }
  return best;
}

export const pointOn = ({ origin, direction }, distance) => vec3.scaleAndAdd(v(), origin, direction, distance);

export const trianglesOf = (positions, indices) =>
  Array.from({ length: indices.length / 3 }, (_, i) =>
    [...indices.subarray(3 * i, 3 * i + 3)].map((vertex) => [...positions.subarray(3 * vertex, 3 * vertex + 3)]),
  );

/** Whether a ray from a point at y = 0 toward the sun meets a triangle. Only those whose shadows are near are tried. */
export function shadeOnGround(triangles, toSun) {
  const bySquare = new Map();
  for (const triangle of triangles) {
    const [xs, zs] = [0, 2].map((axis) => triangle.map((point) => point[axis] - (point[1] * toSun[axis]) / toSun[1]));
    for (let x = Math.floor(Math.min(...xs)); x <= Math.max(...xs); x++) {
      for (let z = Math.floor(Math.min(...zs)); z <= Math.max(...zs); z++) {
        if (!bySquare.get(`${x} ${z}`)?.push(triangle)) bySquare.set(`${x} ${z}`, [triangle]);
      }
    }
  }
  return (origin) => {
    const near = bySquare.get(`${Math.floor(origin[0])} ${Math.floor(origin[2])}`) ?? [];
    return firstMet({ origin, direction: toSun }, near, 0).index >= 0;
  };
}
