import { vec3 } from 'gl-matrix';
import { atan2, cos, hypot, mix, sin, smoothstep } from '../../core/elementary.ts';
import { read, type Vec3, vector } from '../../core/vector.ts';
import { Probe } from './probe.ts';
import type { Relief } from './relief.ts';
import { mainRiver } from './rivers.ts';

export interface Viewpoint {
  eye: Vec3;
  target: Vec3;
}

/** All the ground that there is to clear, which may go on beyond the map. */
type Surface = Pick<Probe, 'altitudeAt'>;

const KEYFRAMES = 64;
/** How many keyframes ahead the camera looks. */
const LOOK_AHEAD = 18;
/** In radians per keyframe. */
const FASTEST_TURN = 0.08;
/** As shares of the map's side: the least distance from the start to the river's source, and the cruising height. */
const SHORTEST_FLIGHT = 0.75;
const CRUISE = 0.012;

/**
 * A flight up the main river, after the thesis's "Survol" (§8.4), as evenly timed keyframes. They are close enough
 * for any interpolation to stay `clearance` metres above the ground.
 */
export function flyover(relief: Relief, clearance: number, ground: Surface = new Probe(relief)): Viewpoint[] {
  const side = Math.max(relief.width, relief.depth);
  const stem = mainStem(relief);
  const source = stem[stem.length - 1];
  const start = approach(ground, stem[0], source, Math.max(SHORTEST_FLIGHT * side - levelDistance(source, stem[0]), 0));
  const course = evenlySpaced([start, ...stem], KEYFRAMES + LOOK_AHEAD);
  relax(course, 24);

  const eyes = flightPath(ground, course, clearance + CRUISE * side);
  const gazes = eyes.map((eye, i) => {
    const [x, , z] = course[i + LOOK_AHEAD];
    // Looking partway up to the crest keeps both the river and the sky in the picture.
    const pitch = (0.5 * (source[1] - eye[1])) / (levelDistance(eye, source) + 0.05 * side) - 0.08;
    const gaze = vector(x - eye[0], pitch * hypot(x - eye[0], z - eye[2]), z - eye[2]);
    return vec3.normalize(gaze, gaze) as Vec3;
  });
  for (let i = 1; i < KEYFRAMES; i++) {
    vec3.lerp(gazes[i], gazes[i - 1], gazes[i], Math.min(FASTEST_TURN / vec3.distance(gazes[i - 1], gazes[i]), 1));
    vec3.normalize(gazes[i], gazes[i]);
  }
  relax(gazes, 24);
  return eyes.map((eye, i) => ({ eye, target: vec3.scaleAndAdd(vector(), eye, gazes[i], side / 4) as Vec3 }));
}

/** The main river from its mouth to the divide. On a map without one, a line from south to north. */
export function mainStem(relief: Relief): Vec3[] {
  const { position, width, depth } = relief;
  const stem = mainRiver(relief).map((v) => read(vector(), position, v));
  if (levelDistance(stem[0], stem[stem.length - 1]) > 0.1 * Math.min(width, depth)) return stem;
  return [vector(0, 0, depth / 2), vector(0, 0, -depth / 2)];
}

/** Points at equal steps along a line, as seen on the map. */
export function evenlySpaced(line: Vec3[], count: number): Vec3[] {
  let length = 0;
  const along = line.map((point, i) => {
    length += levelDistance(point, line[Math.max(i - 1, 0)]);
    return length;
  });
  let next = 1;
  return Array.from({ length: count }, (_, i) => {
    const wanted = (length * i) / (count - 1);
    while (next < line.length - 1 && along[next] <= wanted) next++;
    return vec3.lerp(
      vector(),
      line[next - 1],
      line[next],
      (wanted - along[next - 1]) / (along[next] - along[next - 1]),
    ) as Vec3;
  });
}

/** A short river is approached from this far out, over the lowest ground that leads toward its source. */
function approach(ground: Surface, mouth: Vec3, source: Vec3, distance: number): Vec3 {
  const away = atan2(mouth[0] - source[0], mouth[2] - source[2]);
  let best = { start: mouth, cost: Infinity };
  for (let turn = -1; turn <= 1; turn += 0.125) {
    const start = vector(mouth[0] + distance * sin(away + turn), 0, mouth[2] + distance * cos(away + turn));
    let cost = Math.abs(turn);
    for (let share = 0; share <= 1; share += 1 / 16)
      cost += ground.altitudeAt(mix(mouth[0], start[0], share), mix(mouth[2], start[2], share));
    if (cost < best.cost) best = { start, cost };
  }
  return best.start;
}

/** A string pulled tight over the ground, from a start that shows the valley to an end above the divide. */
function flightPath(ground: Surface, course: Vec3[], height: number): Vec3[] {
  const step = Math.max(...course.slice(1).map((point, i) => levelDistance(point, course[i])));
  const divide = course[course.length - 1][1];
  const path = course.slice(0, KEYFRAMES).map(([x, , z], i) => {
    const climb = divide * smoothstep(0.35 * KEYFRAMES, KEYFRAMES, i);
    return vector(x, Math.max(highestAround(ground, x, z, 1.5 * step), climb) + height * (i === 0 ? 2 : 1), z);
  });
  for (let pass = 0; pass < 60; pass++) {
    for (let i = 1; i < KEYFRAMES - 1; i++) path[i][1] = Math.max(path[i][1], (path[i - 1][1] + path[i + 1][1]) / 2);
  }
  return path;
}

/** Each pass moves every inner point halfway to the middle of its neighbours. */
function relax(points: Vec3[], passes: number): void {
  for (let pass = 0; pass < passes; pass++) {
    const middles = points.slice(2).map((after, i) => vec3.lerp(vector(), points[i], after, 0.5));
    for (const [i, middle] of middles.entries()) vec3.lerp(points[i + 1], points[i + 1], middle, 0.5);
  }
}

function highestAround(ground: Surface, x: number, z: number, radius: number): number {
  let top = 0;
  for (let i = -4; i <= 4; i++) {
    for (let j = -4; j <= 4; j++) top = Math.max(top, ground.altitudeAt(x + (i * radius) / 4, z + (j * radius) / 4));
  }
  return top;
}

const levelDistance = (a: Vec3, b: Vec3): number => hypot(a[0] - b[0], a[2] - b[2]);
