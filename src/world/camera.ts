import { vec3 } from 'gl-matrix';
import { atan2, clamp, degrees, hypot, mix, radians, tan } from '../core/elementary.ts';
import { heading, type Vec3, vector } from '../core/vector.ts';
import type { PlanarMap } from '../models/relief/relief.ts';
import { Ground } from './ground.ts';
import { altitudeOver } from './peaks.ts';
import { axes, type Projection } from './projection.ts';

/** An eye that orbits a target. Angles are in degrees. */
export interface Camera {
  /** Where the eye stands, seen from the target: 0 is toward +Z and 90 toward +X. */
  azimuth: number;
  elevation: number;
  /** 1 frames the subject; 2 halves the distance. */
  zoom: number;
  /** Where the eye stands, in place of the three above. */
  eye?: Vec3;
  /** The subject's centre when absent. */
  target?: Vec3;
  projection: 'perspective' | 'orthographic';
  /** From the top of the picture to the bottom. */
  fieldOfView: number;
  /** The width and height of the frame that `zoom` is measured in. The view's own when absent. */
  aspect?: [width: number, height: number];
}

/** How a world is looked at. Changing it rebuilds nothing. */
export interface View {
  camera: Camera;
  width: number;
  height: number;
  /** A landscape is always drawn by depth. */
  visibility: 'painter' | 'depth';
}

/** What a camera needs to know of the subject. */
export interface Framing {
  centre: Vec3;
  /** Half the width and half the height that zoom 1 shows, from any side. */
  radius: number;
  halfHeight: number;
  /** No part of the subject is farther than this from the centre. */
  reach: number;
  /** What an eye that orbits stays above. It is smoother than the ground. */
  floor?: Floor;
  /** A landscape's ground: its relief, then its hinterland if it has one. */
  maps?: PlanarMap[];
  /** x, y, z of the highest ground in each part of a landscape, which an eye that orbits the centre rises over. */
  peaks?: Float32Array;
  /** A landscape's flight up its main river. */
  flyover?: Keyframe[];
}

/** Where the eye stands and what it looks at, at a time in seconds. */
export interface Keyframe {
  time: number;
  eye: Vec3;
  target: Vec3;
}

/** The lowest altitudes allowed, on a square grid centred on the origin, whose border extends for ever. */
export interface Floor {
  /** Samples along a side, two at least. */
  side: number;
  /** Metres along a side. */
  span: number;
  /** Rows of increasing z. */
  altitudes: Float32Array;
}

const MARGIN = 1.06;
const FARTHEST_NEAR_PLANE = 0.25;
/** The share of its field of view by which a risen eye may look down. */
const MAX_TILT = 0.36;

/** The same view, with an `eye` turned into the orbit that stands there. An eye that is too low rises. */
export function asOrbit(framing: Framing, view: View): View {
  const { eye, target = framing.centre } = view.camera;
  if (!eye) return view;
  const [x, y, z] = eye;
  const lowest = framing.maps ? new Ground(framing.maps).eyeLevelAt(x, z) : floorAt(framing, x, z);
  return { ...view, camera: lookFrom(framing, view, [x, Math.max(y, lowest), z], target) };
}

export function cameraProjection(framing: Framing, given: View): Projection {
  const view = asOrbit(framing, given);
  const { camera, width, height } = view;
  const target = camera.target ?? framing.centre;
  const distance = eyeDistance(framing, view);
  const azimuth = heading(camera.azimuth, 0);
  const isOrthographic = camera.projection === 'orthographic';
  // An orthographic eye is infinitely far away, so any upward look would come from under the floor.
  const elevation = isOrthographic && framing.floor ? Math.max(camera.elevation, 0) : camera.elevation;
  const forward = vector();
  vec3.negate(forward, heading(camera.azimuth, elevation));

  if (isOrthographic) {
    const scale = pixelsPerMetre(framing, view);
    const depthScale = 1 / (4 * (framing.reach + vec3.distance(target, framing.centre)));
    return {
      width,
      height,
      perspective: false,
      eye: target,
      ...axes(forward, azimuth),
      focal: [scale, scale],
      depthScale,
    };
  }

  const eye = vector();
  vec3.scaleAndAdd(eye, target, forward, -distance);
  const rise = framing.peaks && !camera.target ? altitudeOver(framing.peaks, framing.radius, eye, target) - eye[1] : 0;
  if (rise > 0) {
    // The eye goes straight up, and looks down toward the centre only so far as keeps the horizon in the picture.
    eye[1] += rise;
    const toCentre = degrees(atan2(eye[1] - target[1], hypot(eye[0] - target[0], eye[2] - target[2])));
    vec3.negate(forward, heading(camera.azimuth, Math.min(toCentre, elevation + MAX_TILT * camera.fieldOfView)));
  }
  const lowest = given.camera.eye ? -Infinity : floorAt(framing, eye[0], eye[2]);
  if (eye[1] < lowest) {
    // The eye slides along the floor, and keeps looking at the target if that is above it.
    eye[1] = lowest;
    if (target[1] > lowest) vec3.normalize(forward, vec3.subtract(forward, target, eye));
  }
  const focal = height / 2 / halfAngle(camera);
  const depthScale = Math.min(distance / 64, FARTHEST_NEAR_PLANE);
  // A GPU holds the eye in single precision. Far from the origin, the difference would show in the grass at its feet.
  vec3.copy(eye, Float32Array.from(eye));
  return { width, height, perspective: true, eye, ...axes(forward, azimuth), focal: [focal, focal], depthScale };
}

/** From the eye to the target, in metres. It does not depend on the azimuth or the elevation. */
export const eyeDistance = (framing: Framing, view: View): number =>
  fittingDistance(framing, view) / asOrbit(framing, view).camera.zoom;

/** The distance at zoom 1. */
function fittingDistance(framing: Framing, view: View): number {
  // The near side of a round subject looms larger than its middle.
  const looming = view.camera.projection === 'perspective' ? 0.3 * framing.radius : 0;
  const [width, height] = view.camera.aspect ?? [view.width, view.height];
  const fitted = MARGIN * Math.max(framing.halfHeight, (framing.radius * height) / width);
  return fitted / halfAngle(view.camera) + looming;
}

/** The picture's scale at the target. */
export const pixelsPerMetre = (framing: Framing, view: View): number =>
  view.height / 2 / halfAngle(view.camera) / eyeDistance(framing, view);

/** The view's camera, moved to stand at `eye` and look at `target`. */
export function lookFrom(framing: Framing, view: View, eye: Vec3, target: Vec3): Camera {
  const [x, y, z] = vec3.subtract(vector(), eye, target);
  const { eye: _, ...lens } = view.camera;
  return {
    ...lens,
    azimuth: degrees(atan2(x, z)),
    elevation: degrees(atan2(y, hypot(x, z))),
    zoom: fittingDistance(framing, view) / Math.max(hypot(x, y, z), 1e-3),
    target,
  };
}

/** The lowest that an orbiting eye goes. */
export function floorAt({ floor, maps = [] }: Framing, x: number, z: number): number {
  if (!floor) return -Infinity;
  const { side, span, altitudes } = floor;
  const u = clamp(x / span + 0.5, 0, 1) * (side - 1);
  const v = clamp(z / span + 0.5, 0, 1) * (side - 1);
  const column = Math.min(Math.floor(u), side - 2);
  const row = Math.min(Math.floor(v), side - 2);
  const along = (at: number) => mix(altitudes[at], altitudes[at + 1], u - column);
  const sheet = mix(along(row * side + column), along((row + 1) * side + column), v - row);
  return maps.length > 1 ? Math.max(sheet, new Ground(maps.slice(1)).eyeLevelAt(x, z)) : sheet;
}

const halfAngle = (camera: Camera): number => tan(radians(camera.fieldOfView / 2));
