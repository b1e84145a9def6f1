// The shapes of what lies on the ground. Plants are organs, and stones and logs are facets.
import { vec3 } from 'gl-matrix';
import { cos, mix, sin, TURN } from '../core/elementary.ts';
import { jitter, random } from '../core/random.ts';
import { type Vec3, vector, write } from '../core/vector.ts';
import type { CoverItem } from '../models/relief/cover.ts';
import { MeshBuilder } from './builder.ts';
import { DISC } from './disc.ts';
import type { Geometry } from './geometry.ts';
import { pack } from './mesh.ts';
import { allocateOrgans, type Organs, type Template } from './organs.ts';
import { FULL_SHADE, paint, shadowBias } from './paint.ts';
import { LAND_AMBIENT, LAND_DIRECT } from './terrain.ts';

export interface CoverMaterials {
  /** By the ramp of the ground that it grows on. */
  grass: Record<number, number>;
  flowers: number[];
  fern: number;
  leaf: number;
  stone: number;
  log: number;
}

/** Triangles of three corners and a shade each. */
function templateOf(triangles: [corners: number[], shade: number][]): Template {
  const vertices = triangles.flatMap(([corners, shade]) =>
    [0, 2, 4].flatMap((at) => [corners[at], corners[at + 1], Math.round(FULL_SHADE * shade)]),
  );
  return {
    vertices: Float32Array.from(vertices),
    triangles: Uint32Array.from({ length: vertices.length / 3 }, (_, corner) => corner),
    veins: new Uint32Array(0),
  };
}

const blade = (foot: number, tipX: number, tipY: number) => [foot - 0.06, 0, foot + 0.06, 0, tipX, tipY];

const TUFT = templateOf([
  [blade(-0.3, -0.55, 0.6), 0.68],
  [blade(-0.14, -0.26, 1), 1.2],
  [blade(0, 0.04, 0.75), 0.78],
  [blade(0.15, 0.3, 0.9), 1.08],
  [blade(0.3, 0.58, 0.65), 0.88],
]);
const STEM = templateOf([[blade(0, 0, 1), 0.9]]);
const LEAF = templateOf([
  [[0, 0, 0.32, 0.45, 0, 1], 1.05],
  [[0, 0, 0, 1, -0.32, 0.45], 0.9],
]);
const PINNAE = 7;
const FROND = templateOf(
  Array.from({ length: 2 * PINNAE }, (_, pinna) => {
    const from = 0.15 + (0.85 * (pinna >> 1)) / PINNAE;
    const reach = (pinna & 1 ? -0.3 : 0.3) * (1.05 - from);
    return [[0, from, reach, from + 0.11, 0, from + 0.85 / PINNAE], pinna & 1 ? 0.9 : 1.08];
  }),
);
const TEMPLATES = [TUFT, STEM, DISC, LEAF, FROND];

const FRONDS = 6;
const SIDES = 6;
/** In metres. Beyond this a tuft widens, and stands in for its neighbours that have been thinned out. */
const WIDENS_FROM = 12;
/** In metres. Flowers of one colour gather in patches this wide. */
const FLOWER_PATCH = 5;

/** One organ, before all are counted. */
interface Sprig {
  template: Template;
  origin: Vec3;
  along: Vec3;
  across: Vec3;
  /** It is lit as the ground under it is, so that the two keep one tone. */
  normal: Vec3;
  paint: number;
}

/** `bias` is the land's shadow bias, in place in its word. */
export function meshCover(items: CoverItem[], materials: CoverMaterials, bias: number): Geometry {
  const builder = new MeshBuilder();
  const sprigs: Sprig[] = [];
  for (const item of items) {
    if (item.kind === 'stone') addStone(builder, item, paint(materials.stone, LAND_AMBIENT, LAND_DIRECT) | bias);
    else if (item.kind === 'log') addLog(builder, item, paint(materials.log, 0.3, 0.5) | shadowBias(1));
    else addPlant(sprigs, item, materials, bias);
  }
  return { mesh: builder.finish(), organs: organsOf(sprigs) };
}

function addPlant(sprigs: Sprig[], item: CoverItem, materials: CoverMaterials, bias: number): void {
  const { kind, x, z, spot, key, distance, presence } = item;
  const foot = vector(x, spot.altitude, z);
  const angle = TURN * random(key, 10);
  const size = presence * mix(0.6, 1.2, random(key, 11));
  const tone = 1.04 + 0.1 * jitter(key, 12);
  /** It reaches `out` toward `toward` and `up`, and is `width` across. Returns its tip. */
  const add = (
    template: Template,
    material: number,
    origin: Vec3,
    toward: number,
    out: number,
    up: number,
    width: number,
  ) => {
    const [east, south] = [sin(toward), cos(toward)];
    const along = vector(out * east, up + out * riseAlong(spot.normal, east, south), out * south);
    const across = vector(width * south, width * riseAlong(spot.normal, south, -east), -width * east);
    const word = paint(material, LAND_AMBIENT * tone, LAND_DIRECT * tone) | bias;
    sprigs.push({ template, origin, along, across, normal: spot.normal, paint: word });
    return vector(origin[0] + along[0], origin[1] + along[1], origin[2] + along[2]);
  };
  const grass = materials.grass[spot.ramp];
  if (kind === 'grass') {
    add(TUFT, grass, foot, angle, 0.1 * size, 0.3 * size, 0.32 * size * Math.max(1, distance / WIDENS_FROM));
  } else if (kind === 'flower') {
    const patch = random(Math.floor(x / FLOWER_PATCH + jitter(key, 13)), Math.floor(z / FLOWER_PATCH));
    const top = add(STEM, grass, foot, angle, 0.04 * size, 0.38 * size, 0.1 * size);
    const petals = materials.flowers[Math.floor(patch * materials.flowers.length)];
    top[1] -= 0.02 * size;
    add(DISC, petals, top, angle, 0.035 * size, 0.045 * size, 0.06 * size);
  } else if (kind === 'leaf') {
    add(LEAF, materials.leaf, foot, angle, 0.13 * size, 0.035 * size, 0.13 * size);
  } else {
    for (let frond = 0; frond < FRONDS; frond++) {
      const up = 0.42 + 0.18 * jitter(key, 20 + frond);
      add(FROND, materials.fern, foot, angle + (TURN * frond) / FRONDS, 0.55 * size, up * size, 0.7 * size);
    }
  }
}

/** How far the ground rises in a metre along a level direction. */
const riseAlong = (normal: Vec3, east: number, south: number): number =>
  -(normal[0] * east + normal[2] * south) / normal[1];

function organsOf(sprigs: Sprig[]): Organs {
  const [origin, along, across, normal] = Array.from({ length: 4 }, () => new Float32Array(3 * sprigs.length));
  const frames = {
    origin,
    along,
    across,
    normal,
    bone: new Int32Array(sprigs.length),
    flutter: new Uint8Array(sprigs.length),
  };
  const uses = TEMPLATES.map((template) => sprigs.reduce((sum, sprig) => sum + Number(sprig.template === template), 0));
  const organs = allocateOrgans(frames, TEMPLATES, uses);
  organs.enlargements.fill(1);
  for (const [copy, sprig] of sprigs.entries()) {
    write(origin, copy, sprig.origin);
    write(along, copy, sprig.along);
    write(across, copy, sprig.across);
    write(normal, copy, sprig.normal);
    organs.frameOf[copy] = copy;
    organs.templateOf[copy] = TEMPLATES.indexOf(sprig.template);
    organs.paints[copy] = sprig.paint;
  }
  return organs;
}

/** Two uneven rings, the lower of them under the ground. A stone of the coarsest grid is a boulder. */
function addStone(builder: MeshBuilder, { x, z, spot, key, grid, presence }: CoverItem, word: number): void {
  const radius = 0.07 * (1 << grid) * presence * mix(0.4, 1.2, random(key, 11));
  const ring = (width: number, height: number, salt: number) =>
    Array.from({ length: SIDES }, (_, side) => {
      const angle = TURN * (random(key, 10) + (side + 0.25 * jitter(key, 20 + side)) / SIDES);
      const out = radius * width * (1 + 0.25 * jitter(key, salt + side));
      const up = radius * (height + 0.15 * jitter(key, salt + SIDES + side));
      const [east, south] = [sin(angle), cos(angle)];
      return vector(x + out * east, spot.altitude + up + out * riseAlong(spot.normal, east, south), z + out * south);
    });
  addTube(
    builder,
    [ring(1.15, -0.2, 30), ring(0.8, 0.55, 50), Array(SIDES).fill(vector(x, spot.altitude + 0.85 * radius, z))],
    word,
  );
}

function addLog(builder: MeshBuilder, { x, z, spot, key, presence }: CoverItem, word: number): void {
  const angle = TURN * random(key, 10);
  const [east, south] = [sin(angle), cos(angle)];
  const radius = presence * mix(0.14, 0.26, random(key, 11));
  const ring = (along: number, out: number) =>
    Array.from({ length: SIDES }, (_, side) => {
      const [aside, up] = [out * cos((TURN * side) / SIDES), out * sin((TURN * side) / SIDES)];
      const y = spot.altitude + 0.5 * radius + up + along * riseAlong(spot.normal, east, south);
      return vector(x + along * east + aside * south, y, z + along * south - aside * east);
    });
  const half = 9 * radius;
  addTube(builder, [ring(-half, 0), ring(-half, radius), ring(half, 0.8 * radius), ring(half, 0)], word);
}

/** Flat facets between each ring and the next. Seen from the next, a ring runs anticlockwise. */
function addTube(builder: MeshBuilder, rings: Vec3[][], word: number): void {
  const [first, second, normal] = [vector(), vector(), vector()];
  const addFace = (a: Vec3, b: Vec3, c: Vec3) => {
    vec3.cross(normal, vec3.subtract(first, b, a), vec3.subtract(second, c, a));
    if (vec3.squaredLength(normal) === 0) return;
    vec3.normalize(normal, normal);
    const corner = (point: Vec3) => builder.vertex(point, word, pack(normal[0], normal[1], normal[2]), 0);
    builder.faces.triangle(corner(a), corner(b), corner(c));
  };
  for (let ring = 1; ring < rings.length; ring++) {
    const [from, to] = [rings[ring - 1], rings[ring]];
    for (let side = 0; side < SIDES; side++) {
      const next = (side + 1) % SIDES;
      addFace(from[side], from[next], to[next]);
      addFace(from[side], to[next], to[side]);
    }
  }
}
