// What is drawn on a cone's facets: the dashes of §7.3.8, and outlines.

import { vec3 } from 'gl-matrix';
import { clamp, mix } from '../core/elementary.ts';
import { hash, jitter, random } from '../core/random.ts';
import { vector } from '../core/vector.ts';
import { COMMON } from './branch-order.ts';
import type { MeshBuilder } from './builder.ts';
import { type Cone, MAX_ROWS } from './cone.ts';
import type { WoodLook } from './look.ts';
import { PACKED_ONE, packedX, packedY, packedZ } from './mesh.ts';
import { brightened, MATERIAL_MASK, unlit } from './paint.ts';
import type { Sculptor } from './sculpt.ts';

/** In pixels: the thinnest cone that has dashes of full contrast, and the widest dash that is a line and not a strip. */
const THINNEST_DASHED = 6;
const WIDEST_LINE = 2.6;
/** A strip wider than this many pixels narrows toward both ends, like a furrow, to this share of its width. */
const POINTED = { from: 3.5, end: 0.12 };
/** Strips float this many pixels above their facet, so that a Z-buffer shows them. */
const LIFT = 0.4;
/** The fewest lanes around a cone, so that thin wood has finer bark. */
const FEWEST_LANES = 7;
/** The most lanes around a cone, and the most dashes along one. */
const MOST = 160;
/** The most lines side by side in one dash. */
const MOST_LINES = 8;
/** Dashes carry moss this much beyond the facets that have it, which frays its edge. */
const MOSS_FRINGE = 0.25;
/** At full relief: the share of a turn by which a furrow's walls face aside, and how much lighter its lip is. */
const FURROW = { turn: 1 / 7, lip: 0.3 };
const SALT = { phase: 0, presence: 1, start: 2, length: 3, drift: 4, tone: 5, slant: 6, moss: 7 };

export class Bark {
  private readonly builder: MeshBuilder;
  private readonly look: WoodLook;
  private readonly sculptor: Sculptor;
  /** How far along the cone each ring is, in metres. */
  private readonly distances = new Float64Array(MAX_ROWS + 1);
  /** The stretch of dash being drawn: see `addDash`. */
  private readonly dash = { start: 0, end: 0, startAt: 0, endAt: 0, startHalf: 0, endHalf: 0, moss: 0 };
  private readonly from = vector();
  private readonly to = vector();

  constructor(builder: MeshBuilder, look: WoodLook, sculptor: Sculptor) {
    this.sculptor = sculptor;
    this.builder = builder;
    this.look = look;
  }

  /**
   * Dashes run in lanes along the cone. A dash is keyed by its cone, its lane and its place in the lane, and lies at
   * a share of the way round and of the way along. So it stays where it is, whatever the facets and the camera do.
   */
  addDashes(cone: Cone, coneKey: number, diameter: number, scale: number): void {
    const { marks, density, length, thickness, contrast } = this.look.bark;
    if (density === 0 || diameter * scale * Math.abs(contrast) < THINNEST_DASHED) return;
    const { dash } = this;
    const total = this.measure(cone);
    const lanes = clamp(Math.ceil((Math.PI * diameter) / thickness), FEWEST_LANES, MOST);
    const slot = Math.max(1.5 * length, total / MOST);
    const widthPixels = (Math.PI * diameter * scale) / lanes;
    // Dashes finer than a pixel are thinned out, or as lines they would cover the bark.
    const presence = Math.min(1, 1.5 * density) * Math.min(1, widthPixels / WIDEST_LINE) * Math.min(1, length * scale);

    for (let lane = 0; lane < lanes; lane++) {
      const laneKey = hash(coneKey, lane);
      const phase = random(laneKey, SALT.phase);
      for (let place = 0; (place - phase) * slot < total; place++) {
        const key = hash(laneKey, place + 1);
        if (random(key, SALT.presence) >= presence) continue;
        const own = length * (0.5 + random(key, SALT.length));
        const start = (place - phase) * slot + (slot - own) * random(key, SALT.start);
        const width = mix(0.5, 1, random(key, SALT.drift));
        const middle = ((lane + 0.5 + (1 - width) * (phase - 0.5)) * cone.sides) / lanes;
        const brightness = 1 + contrast * mix(0.6, 1.2, random(key, SALT.tone));
        const half = widthPixels < WIDEST_LINE ? 0 : (width * cone.sides) / lanes / 2;
        dash.moss = MOSS_FRINGE * random(key, SALT.moss);
        dash.start = start;
        dash.end = half > 0 && own * scale < WIDEST_LINE ? start : start + own;
        dash.startAt = dash.endAt = middle;
        dash.startHalf = dash.endHalf = half;
        if (marks === 'lines' && dash.end > start) {
          this.addLines(cone, brightness, half > 0 ? Math.min(Math.round(width * widthPixels), MOST_LINES) : 1);
          continue;
        }
        if (widthPixels > POINTED.from && own * scale > 2 * widthPixels) {
          const slant = (1 - POINTED.end) * half * jitter(key, SALT.slant);
          dash.end = start + own * mix(0.3, 0.7, phase);
          dash.startAt -= slant;
          dash.startHalf *= POINTED.end;
          this.addStrip(cone, brightness, LIFT / scale, widthPixels);
          dash.start = dash.end;
          dash.end = start + own;
          dash.startAt = middle;
          dash.endAt += slant;
          dash.startHalf = half;
          dash.endHalf *= POINTED.end;
        }
        this.addStrip(cone, brightness, LIFT / scale, widthPixels);
      }
    }
  }

  addMoss(cone: Cone): void {
    const { paints } = this.builder;
    if (this.look.materials.moss === undefined || !this.sculptor.mayBeMossy(cone)) return;
    for (let owner = cone.ownerOf(0, 0); owner < cone.ownerOf(cone.rows, 0); owner++) {
      paints[owner] = this.withMoss(paints[owner], owner);
    }
  }

  addOutlines(cone: Cone): void {
    const { builder } = this;
    for (let row = 0; row < cone.rows; row++) {
      for (let side = 0; side < cone.sides; side++) {
        if (cone.isIncluded(row, side)) continue;
        const owner = cone.ownerOf(row, side);
        const ink = unlit(builder.paints[owner] & MATERIAL_MASK, 0.05);
        for (let edge = 0; edge < 4; edge++) {
          const anchor = builder.anchors[owner] & ~COMMON;
          const corner = (n: number) =>
            this.addVertex(cone, row, side, ((n + 1) >> 1) & 1, (n >> 1) & 1, 0, ink, anchor);
          builder.lines.line(corner(edge), corner(edge + 1));
        }
      }
    }
  }

  /** A paint, turned to moss if any grows on that vertex's facet. */
  private withMoss(paint: number, vertex: number, damper = 0): number {
    const { moss } = this.look.materials;
    return moss !== undefined && this.sculptor.isMossy(this.builder, vertex, damper)
      ? (paint & ~MATERIAL_MASK) | moss
      : paint;
  }

  /** With relief, a wide dash is a furrow: a dark wall, and beside it a lip that faces the other way. */
  private addStrip(cone: Cone, brightness: number, lift: number, widthPixels: number): void {
    const { dash } = this;
    const { relief } = this.look.bark;
    const turn = widthPixels > POINTED.from ? Math.round(relief * FURROW.turn * cone.sides) : 0;
    this.addDash(cone, brightness, lift, turn);
    if (turn === 0 || dash.start === dash.end) return;
    const { startAt, endAt, startHalf, endHalf } = dash;
    Object.assign(dash, {
      startAt: startAt + 1.6 * startHalf,
      endAt: endAt + 1.6 * endHalf,
      startHalf: 0.6 * startHalf,
      endHalf: 0.6 * endHalf,
    });
    this.addDash(cone, 1 + FURROW.lip * relief, lift / 2, -turn);
    Object.assign(dash, { startAt, endAt, startHalf, endHalf });
  }

  /** The dash as lines side by side, across its width. */
  private addLines(cone: Cone, brightness: number, count: number): void {
    const { dash } = this;
    const { startAt: middle, startHalf: half } = dash;
    dash.startHalf = dash.endHalf = 0;
    for (let line = 0; line < count; line++) {
      dash.startAt = dash.endAt = middle + half * ((2 * line + 1) / count - 1);
      this.addDash(cone, brightness, 0);
    }
  }

  private measure(cone: Cone): number {
    const { distances } = this;
    for (let row = 0; row < cone.rows; row++) {
      distances[row + 1] =
        distances[row] + vec3.distance(cone.centreOf(this.from, row), cone.centreOf(this.to, row + 1));
    }
    return distances[cone.rows];
  }

  /**
   * Cuts `dash` to each facet that it crosses. It runs from `start` to `end`, in metres along the cone. At each end it
   * has a place around the cone and a half-width, both counted in sides. It is lit as the facet `turn` sides away.
   */
  private addDash(cone: Cone, brightness: number, lift: number, turn = 0): void {
    const { start, end, startAt, endAt, startHalf, endHalf } = this.dash;
    const { builder, distances } = this;
    for (let row = 0; row < cone.rows && distances[row] <= end; row++) {
      const rowLength = distances[row + 1] - distances[row];
      if (distances[row + 1] <= start || rowLength === 0) continue;
      const v0 = Math.max(0, (start - distances[row]) / rowLength);
      const v1 = Math.min(1, (end - distances[row]) / rowLength);
      const near = (distances[row] + v0 * rowLength - start) / (end - start || 1);
      const far = (distances[row] + v1 * rowLength - start) / (end - start || 1);
      const nearLeft = mix(startAt - startHalf, endAt - endHalf, near);
      const nearRight = mix(startAt + startHalf, endAt + endHalf, near);
      const farLeft = mix(startAt - startHalf, endAt - endHalf, far);
      const farRight = mix(startAt + startHalf, endAt + endHalf, far);
      const last = Math.min(Math.max(nearRight, farRight), cone.sides - 1);
      for (let side = Math.max(0, Math.floor(Math.min(nearLeft, farLeft))); side <= last; side++) {
        if (cone.isIncluded(row, side)) continue;
        const u0 = clamp(nearLeft - side, 0, 1);
        const u1 = clamp(nearRight - side, 0, 1);
        const u2 = clamp(farRight - side, 0, 1);
        const u3 = clamp(farLeft - side, 0, 1);
        // With its facet's anchor, a dash sorts level with it; and being later, it is painted over it.
        const owner = cone.ownerOf(row, side);
        const paint = this.withMoss(brightened(builder.paints[owner], brightness), owner, this.dash.moss);
        const anchor = builder.anchors[owner];
        if (startHalf === 0 || start === end) {
          builder.lines.line(
            this.addVertex(cone, row, side, u0, v0, 0, paint, anchor),
            this.addVertex(cone, row, side, u1, v1, 0, paint, anchor),
          );
          continue;
        }
        builder.faces.quad(
          this.addVertex(cone, row, side, u0, v0, lift, paint, anchor),
          this.addVertex(cone, row, side, u1, v0, lift, paint, anchor),
          this.addVertex(cone, row, side, u2, v1, lift, paint, anchor),
          this.addVertex(cone, row, side, u3, v1, lift, paint, anchor),
        );
        // An included facet has no normal.
        const turned = builder.normals[cone.ownerOf(row, (side + turn + cone.sides) % cone.sides)];
        builder.normals[builder.vertexCount - 1] = turned || builder.normals[owner];
      }
    }
  }

  /** A vertex u of the way across a facet and v of the way along it, raised by `lift` metres. */
  private addVertex(
    cone: Cone,
    row: number,
    side: number,
    u: number,
    v: number,
    lift: number,
    paint: number,
    anchor: number,
  ): number {
    const { builder, from: out } = this;
    const { positions, normals } = builder;
    const owner = cone.ownerOf(row, side);
    const farLeft = 3 * owner;
    const farRight = 3 * cone.ownerOf(row, (side + 1) % cone.sides);
    const back = 3 * cone.sides;
    for (let axis = 0; axis < 3; axis++) {
      const near = mix(positions[farLeft - back + axis], positions[farRight - back + axis], u);
      out[axis] = mix(near, mix(positions[farLeft + axis], positions[farRight + axis], u), v);
    }
    out[0] += (packedX(normals[owner]) * lift) / PACKED_ONE;
    out[1] += (packedY(normals[owner]) * lift) / PACKED_ONE;
    out[2] += (packedZ(normals[owner]) * lift) / PACKED_ONE;
    builder.bone = cone.boneOf(row + v);
    return builder.vertex(out, paint, normals[owner], anchor);
  }
}
