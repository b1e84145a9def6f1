// What a gesture does to the camera, in orbit, in flight and on foot.

import { vec3 } from 'gl-matrix';
import { clamp, hypot } from '../../core/elementary.ts';
import { heading, type Vec3, vector } from '../../core/vector.ts';
import type { View } from '../../world/camera.ts';
import {
  type Camera,
  cameraProjection,
  eyeDistance,
  type Framing,
  floorAt,
  lookFrom,
  pixelsPerMetre,
} from '../../world/camera.ts';
import { Ground } from '../../world/ground.ts';

/** Turns and slides are in heights of the picture, as a finger drags it: right and down. */
export interface Move {
  turnX: number;
  turnY: number;
  slideX: number;
  slideY: number;
  /** The logarithm of the change in zoom; in flight, a stride forward. */
  approach: number;
}

export const noMove = (): Move => ({ turnX: 0, turnY: 0, slideX: 0, slideY: 0, approach: 0 });

const ORBIT_DEGREES = 200;
const ZOOMS = [0.02, 2000] as const;
/** How far the camera may stray, in reaches of the subject. */
const LEASH = 4;
/** In metres, on foot: a stride of one unit, and how far ahead the target is in a landscape. */
const PACE = 4;
const GAZE = 50;

export function orbited(framing: Framing, view: View, { turnX, turnY, slideX, slideY, approach }: Move): Camera {
  const isSliding = slideX !== 0 || slideY !== 0;
  const camera = isSliding ? withOwnTarget(framing, view) : view.camera;
  const moved = {
    ...camera,
    azimuth: wrapped(camera.azimuth - ORBIT_DEGREES * turnX),
    elevation: clamp(camera.elevation + ORBIT_DEGREES * turnY, -90, 90),
    zoom: approach === 0 ? camera.zoom : clamp(camera.zoom * Math.exp(approach), ...ZOOMS),
  };
  if (!isSliding) return moved;
  const { right, down } = cameraProjection(framing, view);
  const metres = view.height / pixelsPerMetre(framing, view);
  const target = vector(...(camera.target ?? framing.centre));
  vec3.scaleAndAdd(target, target, right, -slideX * metres);
  vec3.scaleAndAdd(target, target, down, -slideY * metres);
  return { ...moved, target: confined(target, framing) };
}

/** A camera with a target does not rise over peaks, so one that has risen takes a target that keeps it where it is. */
function withOwnTarget(framing: Framing, view: View): Camera {
  if (view.camera.target || !framing.peaks || view.camera.projection === 'orthographic') return view.camera;
  const { eye, forward } = cameraProjection(framing, view);
  return lookFrom(framing, view, eye, vec3.scaleAndAdd(vector(), eye, forward, eyeDistance(framing, view)) as Vec3);
}

/** The eye turns on the spot and goes where it looks, more slowly near the ground. */
export function flown(framing: Framing, given: View, { turnX, turnY, slideX, slideY, approach }: Move): Camera {
  const view: View = { ...given, camera: { ...given.camera, projection: 'perspective' } };
  const { eye, right, forward } = cameraProjection(framing, view);
  const { azimuth, elevation, fieldOfView } = lookFrom(framing, view, vector(), forward);
  const clearance = framing.floor ? eye[1] - floorAt(framing, eye[0], eye[2]) : framing.reach;
  const stride = clamp(2 * clearance, Math.min(framing.reach / 2, 60), framing.reach);
  vec3.scaleAndAdd(eye, eye, forward, approach * stride);
  vec3.scaleAndAdd(eye, eye, right, -slideX * stride);
  eye[1] += slideY * stride;
  const standing = confined(eye, framing);
  const backward = heading(azimuth + fieldOfView * turnX, clamp(elevation - fieldOfView * turnY, -89, 89));
  // The target sets the level of detail, so it is kept about as far away as the subject.
  const ahead = Math.max(vec3.distance(standing, framing.centre), framing.reach / 4);
  const target = vector();
  vec3.scaleAndAdd(target, standing, backward, -ahead);
  return lookFrom(framing, view, standing, target);
}

/** The eye turns on the spot, and goes over the ground the way that it faces. */
export function walked(framing: Framing, view: View, { turnX, turnY, slideX, slideY, approach }: Move): Camera {
  const { eye, right, forward } = cameraProjection(framing, view);
  const { azimuth, elevation, fieldOfView } = lookFrom(framing, view, vector(), forward);
  const [ahead, aside] = [PACE * (approach + slideY), -PACE * slideX];
  const spot = vector(eye[0] + ahead * right[2] + aside * right[0], 0, eye[2] - ahead * right[0] + aside * right[2]);
  const backward = heading(azimuth + fieldOfView * turnX, clamp(elevation - fieldOfView * turnY, -85, 85));
  return standingAt(framing, view.camera, spot, vec3.negate(backward, backward) as Vec3);
}

/** At eye height over a spot, or over the nearest that is on the map. */
export function standingAt(framing: Framing, lens: Camera, spot: Vec3, forward: Vec3): Camera {
  const [map] = framing.maps ?? [];
  const [x, , z] = map
    ? [clamp(spot[0], -map.width / 2, map.width / 2), 0, clamp(spot[2], -map.depth / 2, map.depth / 2)]
    : confined(spot, framing);
  const eye = vector(x, new Ground(framing.maps).eyeLevelAt(x, z), z);
  // The target sets a lone tree's level of detail, so it is kept about as far away as the trunk.
  const ahead = map ? GAZE : Math.max(hypot(x - framing.centre[0], z - framing.centre[2]), 3);
  return { ...lens, projection: 'perspective', eye, target: vec3.scaleAndAdd(vector(), eye, forward, ahead) as Vec3 };
}

/** Near the subject, and above the ground. */
function confined(point: Vec3, framing: Framing): Vec3 {
  const { centre, reach } = framing;
  const [x, y, z] = point.map((value, axis) =>
    clamp(value, centre[axis] - LEASH * reach, centre[axis] + LEASH * reach),
  );
  return [x, Math.max(y, floorAt(framing, x, z)), z];
}

const wrapped = (degrees: number): number => degrees - 360 * Math.round(degrees / 360);
