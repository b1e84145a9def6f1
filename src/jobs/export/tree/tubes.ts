// Bark for an engine: one closed tube for each branch, which starts on its mother's axis.
import { vec3 } from 'gl-matrix';
import { clamp, cos, mix, sin, TURN } from '../../../core/elementary.ts';
import { random } from '../../../core/random.ts';
import { perpendicular, type Vec3, vector } from '../../../core/vector.ts';
import { type Branch, type Ring, ringsAt, sidesAt } from '../../../geometry/branches.ts';
import type { Sculptor } from '../../../geometry/sculpt.ts';
import type { Skeleton } from '../../../models/tree/skeleton.ts';
import { PartBuilder } from './part-builder.ts';
import { mixSways, type Sway } from './sway.ts';

export interface Wood {
  skeleton: Skeleton;
  sculptor: Sculptor;
  /** The metres that the bark's texture spans on thick wood. Thin wood has all of it, smaller. */
  tile: number;
  colourOf(edge: number): Vec3;
  /** Absent from a model that has no wind. */
  swayOf?: (node: number) => Sway;
}

type Section = Ring & { sway?: Sway };

/** Fewer sides than this cannot show roots. */
const SCULPTED_FROM = 7;
/** How much of its mother's radius a daughter may start with. A three-sided mother holds only half. */
const innerShare = (sides: number): number => 0.95 * cos(Math.PI / sides);

export function meshTubes(wood: Wood, branches: Branch[], coarseness: number): PartBuilder {
  const builder = new PartBuilder();
  const made = new Map<Branch, Section[]>();
  for (const branch of branches) {
    const { first, mother } = branch;
    const sections = ringsAt(branch, coarseness).map((ring): Section => {
      const edge = first + Math.max(Math.ceil(ring.place) - 1, 0);
      const { swayOf, skeleton } = wood;
      return {
        ...ring,
        sway: swayOf && mixSways(swayOf(skeleton.parent[edge]), swayOf(edge), ring.place + first - edge),
      };
    });
    const bearer = mother && made.get(mother);
    if (bearer) {
      const socket = sectionNearest(bearer, sections[0].centre);
      const room = socket.radius * innerShare(sidesAt(mother, coarseness));
      sections[0] = { ...socket, place: 0, radius: clamp(room, 0.4 * sections[0].radius, sections[0].radius) };
    }
    made.set(branch, sections);
    addTube(builder, wood, branch, sections, sidesAt(branch, coarseness));
  }
  return builder;
}

/** The section of a tube whose centre is nearest to a point. */
function sectionNearest(sections: Section[], point: Vec3): Section {
  const [chord, centre] = [vector(), vector()];
  let [least, best, bestShare] = [Infinity, 1, 0];
  for (let at = 1; at < sections.length; at++) {
    const from = sections[at - 1].centre;
    vec3.subtract(chord, sections[at].centre, from);
    const share = clamp(vec3.dot(vec3.subtract(centre, point, from), chord) / (vec3.squaredLength(chord) || 1), 0, 1);
    const gap = vec3.squaredDistance(vec3.scaleAndAdd(centre, from, chord, share), point);
    if (gap < least) [least, best, bestShare] = [gap, at, share];
  }
  const [from, to] = [sections[best - 1], sections[best]];
  return {
    ...from,
    centre: vec3.lerp(centre, from.centre, to.centre, bestShare) as Vec3,
    radius: mix(from.radius, to.radius, bestShare),
    sway: from.sway && to.sway && mixSways(from.sway, to.sway, bestShare),
  };
}

function addTube(builder: PartBuilder, wood: Wood, { first, mother }: Branch, sections: Section[], sides: number) {
  const repeats = Math.max(1, Math.round((TURN * sections[sections.length > 2 ? 1 : 0].radius) / wood.tile));
  const [axis, across, over] = [vector(0, 1, 0), vector(), vector()];
  let v = random(wood.skeleton.key[first], 0);
  let below: number[] = [];
  for (const [at, { centre, radius, place, sway }] of sections.entries()) {
    const [before, after] = [sections[Math.max(at - 1, 0)], sections[Math.min(at + 1, sections.length - 1)]];
    // The foot lies flat on the ground.
    if (mother || at > 0) setAxis(axis, before.centre, centre, after.centre);
    if (at === 0) perpendicular(across, axis);
    else carryAlong(across, axis);
    vec3.cross(over, axis, across);
    // The texture shrinks with the girth, so that it keeps its proportions.
    const girth = TURN * Math.max((before.radius + radius) / 2, sections[0].radius / 4);
    v -= (repeats * vec3.distance(before.centre, centre)) / girth;
    const taper = (before.radius - after.radius) / (vec3.distance(before.centre, after.centre) || 1);
    const colour = wood.colourOf(first + Math.max(Math.ceil(place) - 1, 0));
    const isTip = at === sections.length - 1;

    const spokes = Array.from({ length: sides }, (_, side) => {
      const angle = (TURN * (side + (isTip ? 0.5 : 0))) / sides;
      return vec3.scaleAndAdd(vector(), vec3.scale(vector(), across, cos(angle)), over, sin(angle));
    });
    const corners = spokes.map((spoke) => {
      const swell = sides < SCULPTED_FROM ? 0 : wood.sculptor.swellAt(spoke[0], spoke[1], spoke[2], centre[1], !mother);
      return vec3.scaleAndAdd(vector(), centre, spoke, radius * (1 + swell)) as Vec3;
    });
    // The seam has its vertices twice, for the two edges of the texture.
    const ring = Array.from({ length: isTip ? sides : sides + 1 }, (_, step) => {
      const side = step % sides;
      const [tangent, normal] = [vector(), vector()];
      if (radius > 0) vec3.subtract(tangent, corners[(side + 1) % sides], corners[(side + sides - 1) % sides]);
      else vec3.cross(tangent, axis, spokes[side]);
      vec3.normalize(tangent, tangent);
      vec3.normalize(normal, vec3.scaleAndAdd(normal, vec3.cross(normal, tangent, axis), axis, taper));
      const uv: [number, number] = [(repeats * (step + (isTip ? 0.5 : 0))) / sides, v];
      return builder.vertex({ position: corners[side], normal, colour, uv, ...(sway && { sway, tangent }) });
    });
    if (at === 0) builder.polygon(...ring.slice(0, sides).reverse());
    for (let side = 0; at > 0 && side < sides; side++) {
      builder.polygon(below[side], below[side + 1], ...(isTip ? [] : [ring[side + 1]]), ring[side]);
    }
    below = ring;
  }
}

/** Halfway between the ways in and out. Where there is neither, the axis stays as it was. */
function setAxis(axis: Vec3, before: Vec3, centre: Vec3, after: Vec3): void {
  const way = (from: Vec3, to: Vec3) => vec3.normalize(vector(), vec3.subtract(vector(), to, from));
  const sum = vec3.add(vector(), way(before, centre), way(centre, after));
  if (vec3.squaredLength(sum) > 1e-6) vec3.normalize(axis, sum);
}

/** Makes `across` square to a new axis with the least turn, so that the tube does not twist. */
function carryAlong(across: Vec3, axis: Vec3): void {
  vec3.scaleAndAdd(across, across, axis, -vec3.dot(across, axis));
  if (vec3.squaredLength(across) > 1e-6) vec3.normalize(across, across);
  else perpendicular(across, axis);
}
