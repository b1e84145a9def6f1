// Many copies of one small shape: sprays of leaves, fruit, tufts of grass. They are placed as they are drawn, and never
// expanded in memory. shaders/organ.glsl is the twin of `placeOrgan`.

import { hypot } from '../core/elementary.ts';
import type { Foliage } from '../models/leaf/foliage.ts';
import { addOffset, POSE_WORDS, type Pose } from '../models/tree/rig.ts';
import { pack } from './mesh.ts';
import type { Splats } from './splats.ts';
import type { Template } from './template.ts';

/** The most triangles that one geometry's organs take, unless their plainest level has more. */
export const MOST_ORGAN_TRIANGLES = 900_000;

/** Where organs are. Every level of detail shares them, and so does the shadow. */
export type Frames = Pick<Foliage, 'origin' | 'along' | 'across' | 'normal' | 'bone' | 'flutter'>;

/** The shapes that organs take. A frame's plan chooses a level for each range of them. */
export interface OrganShapes {
  /** By kind, then by level from coarse to fine. A kind's last template serves all finer levels. */
  templates: Template[][];
  /** Per level: the scale, in pixels per metre, from which it is used. The first is 0. */
  levelsFrom: number[];
  /** The level for the scale that they were made for, which is taken where there is no plan. */
  usualLevel: number;
  splats?: Splats;
}

export interface Organs extends OrganShapes {
  frames: Frames;
  /** How many copies there are of each kind. */
  uses: number[];
  /** Per copy: its frame, its kind, how many times its own size it is drawn, and its paint. */
  frameOf: Uint32Array;
  kindOf: Uint8Array;
  enlargements: Float32Array;
  paints: Int32Array;
}

/** Organs with room for this many copies of each kind. */
export function allocateOrgans(frames: Frames, shapes: OrganShapes, uses: number[]): Organs {
  const count = uses.reduce((sum, own) => sum + own, 0);
  return {
    ...shapes,
    frames,
    uses,
    frameOf: new Uint32Array(count),
    kindOf: new Uint8Array(count),
    enlargements: new Float32Array(count),
    paints: new Int32Array(count),
  };
}

/** One kind, at one level. */
export const oneShape = (template: Template): OrganShapes => ({
  templates: [[template]],
  levelsFrom: [0],
  usualLevel: 0,
});

export function templateAt({ templates }: OrganShapes, kind: number, level: number): Template {
  const levels = templates[kind];
  return levels[Math.min(level, levels.length - 1)];
}

export const isSplat = ({ splats }: OrganShapes, kind: number, level: number): boolean =>
  kind === 0 && splats !== undefined && level < splats.levels;

export const levelAt = ({ levelsFrom }: Pick<OrganShapes, 'levelsFrom'>, pixelsPerMetre: number): number =>
  levelsFrom.findLastIndex((from) => from <= pixelsPerMetre);

/** The same organs with only the frames that they use, so that the others can be let go. */
export function withOwnFrames(organs: Organs): Organs {
  const { frames, frameOf } = organs;
  const triples = (all: Float32Array) => {
    const kept = new Float32Array(3 * frameOf.length);
    for (let at = 0; at < kept.length; at++) kept[at] = all[3 * frameOf[Math.floor(at / 3)] + (at % 3)];
    return kept;
  };
  const [origin, along, across, normal] = [frames.origin, frames.along, frames.across, frames.normal].map(triples);
  const bone = new Int32Array(frameOf.map((frame) => frames.bone[frame]));
  const flutter = new Uint8Array(frameOf.map((frame) => frames.flutter[frame]));
  return {
    ...organs,
    frames: { origin, along, across, normal, bone, flutter },
    frameOf: frameOf.map((_, copy) => copy),
  };
}

/** The length that one of the templates' lists would have if every copy were expanded at the usual level. */
export const expandedLength = (organs: Organs | undefined, list: keyof Template): number =>
  organs?.uses.reduce((sum, uses, kind) => sum + uses * templateAt(organs, kind, organs.usualLevel)[list].length, 0) ??
  0;

export function normalOfOrgan({ frames: { normal }, frameOf }: Organs, copy: number): number {
  const at = 3 * frameOf[copy];
  return pack(normal[at], normal[at + 1], normal[at + 2]);
}

/** The frame of the copy at hand: its origin, then `along`, then `across`. */
const frame = new Float32Array(9);
const ORIGIN: Float64Array = new Float64Array(3);

/** Where a pose has put a copy: its origin, then `along`, then `across`. The next call overwrites the result. */
export function frameOfOrgan({ frames, frameOf }: Organs, copy: number, pose?: Pose): Float32Array {
  const { origin, along, across } = frames;
  const own = frameOf[copy];
  const at = 3 * own;
  frame[0] = origin[at];
  frame[1] = origin[at + 1];
  frame[2] = origin[at + 2];
  frame[3] = along[at];
  frame[4] = along[at + 1];
  frame[5] = along[at + 2];
  frame[6] = across[at];
  frame[7] = across[at + 1];
  frame[8] = across[at + 2];
  if (!pose) return frame;
  addOffset(frame, 0, pose, frames.bone[own]);
  swing(pose.rows, POSE_WORDS * frames.flutter[own]);
  return frame;
}

/** Writes a template's vertices into `out`, from vertex `first` on, where a copy has them as seen from `eye`. */
export function placeOrgan(
  out: Float32Array,
  first: number,
  { vertices }: Template,
  organs: Organs,
  copy: number,
  pose?: Pose,
  eye = ORIGIN,
): void {
  frameOfOrgan(organs, copy, pose);
  const originX = frame[0] - eye[0];
  const originY = frame[1] - eye[1];
  const originZ = frame[2] - eye[2];
  const alongX = frame[3];
  const alongY = frame[4];
  const alongZ = frame[5];
  const acrossX = frame[6];
  const acrossY = frame[7];
  const acrossZ = frame[8];
  const enlargement = organs.enlargements[copy];
  const perDepth = enlargement / hypot(alongX, alongY, alongZ);
  const overX = (acrossY * alongZ - acrossZ * alongY) * perDepth;
  const overY = (acrossZ * alongX - acrossX * alongZ) * perDepth;
  const overZ = (acrossX * alongY - acrossY * alongX) * perDepth;
  for (let from = 0, to = 3 * first; from < vertices.length; from += 3, to += 3) {
    // A copy is enlarged about its middle, so that a crown does not swell.
    const x = vertices[from] * enlargement;
    const y = (vertices[from + 1] - 0.5) * enlargement + 0.5;
    const z = vertices[from + 2];
    out[to] = originX + y * alongX + x * acrossX + z * overX;
    out[to + 1] = originY + y * alongY + x * acrossY + z * overY;
    out[to + 2] = originZ + y * alongZ + x * acrossZ + z * overZ;
  }
}

/** Keeps a push that is straight against an organ, and just as strong, from dividing by zero. */
export const SWING_SLACK = 1e-4;

/** Turns the frame about its origin, by the smallest rotation that points it where a push on its tip does. */
function swing(pushes: Float32Array, at: number): void {
  const length = hypot(frame[3], frame[4], frame[5]);
  let x = frame[3] + length * pushes[at];
  let y = frame[4] + length * pushes[at + 1];
  let z = frame[5] + length * pushes[at + 2];
  const restore = length / (hypot(x, y, z) + SWING_SLACK * length);
  x *= restore;
  y *= restore;
  z *= restore;
  const share =
    (frame[6] * x + frame[7] * y + frame[8] * z) /
    ((1 + SWING_SLACK) * length * length + frame[3] * x + frame[4] * y + frame[5] * z);
  frame[6] -= share * (frame[3] + x);
  frame[7] -= share * (frame[4] + y);
  frame[8] -= share * (frame[5] + z);
  frame[3] = x;
  frame[4] = y;
  frame[5] = z;
}
