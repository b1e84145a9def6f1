// Gouraud shading and strata (§8.2.3.2, §8.2.3.3), for the land pixels that survive the Z-buffer.
// shaders/land.vert and land.frag are its twins.

import { clampWhole } from '../../core/elementary.ts';
import { SOLID } from '../../geometry/materials.ts';
import { packedX, packedZ } from '../../geometry/mesh.ts';
import { ambientOf, directOf, FULL_LIGHT, lights, MATERIAL_MASK, shadowBiasOf } from '../../geometry/paint.ts';
import {
  aspectOf,
  CRAG_GAIN,
  FINEST_OCTAVE,
  type GroundFrame,
  groundFrame,
  type Land,
  LEVEL,
  LEVEL_CRAGS,
  LIGHT_ROUNDING,
  OCTAVE_DISTANCE,
  OCTAVE_RATIO,
  SLOPE_STEPS,
  SUNWARD_BITS,
  slopeOf,
  stratumAt,
  toNoise,
  WOODED_ABOVE,
} from '../../world/land.ts';
import type { Light } from '../../world/sun.ts';
import type { Assembler } from './assembler.ts';
import type { GBuffer } from './g-buffer.ts';
import { lightSurface } from './light.ts';
import { noiseAt } from './noise.ts';
import { distanceAt, homogeneous } from './project.ts';

/** No surface has this bit. Until it is shaded, a land pixel holds it and the number of its facet. */
export const UNSHADED = 128;

export const landFacet = (at: number): number => ((at / 3) << 8) | UNSHADED;

/**
 * What is interpolated, and the sum of the weights, which divides the others to correct the perspective. Each is a
 * plane over the screen: its change along x, its change along y, and its value at the top-left pixel.
 */
const AMBIENT = 0;
const DIRECT = 3;
const SLOPE = 6;
const WOODED = 9;
const WEIGHT = 12;
/** The normal's x and z come last, as only oriented strata need them. */
const NORMAL_X = 15;
const NORMAL_Z = 18;
const PLANE_WORDS = 21;
/** A facet shows on several rows running, so its planes are kept in a small table, under a hash of this many bits. */
const SLOT_BITS = 11;

/** What `sampleGround` finds for a pixel. The altitude is in steps. */
const PATCH = 0;
const CRAG = 1;
const ALTITUDE = 2;
const SAMPLE_WORDS = 3;

export class LandShader {
  private readonly land: Land;
  private readonly assembler: Assembler;
  private readonly light: Light;
  private readonly noise: Int32Array;
  private readonly frame: GroundFrame;
  /** How many of the PLANE_WORDS are in use. */
  private readonly words: number;
  private readonly samples: Float64Array;
  private readonly corners = new Float64Array(9);
  /** Each quantity at one corner, in the place of its plane. */
  private readonly values = new Float64Array(PLANE_WORDS);
  private readonly planes = new Float64Array(PLANE_WORDS << SLOT_BITS);
  /** The facet whose planes each slot holds. */
  private readonly cachedFacets = new Int32Array(1 << SLOT_BITS);
  /** The kind of water that it is, or 0. */
  private readonly waters = new Uint8Array(1 << SLOT_BITS);

  constructor(land: Land, assembler: Assembler, light: Light, noise: Int32Array) {
    this.land = land;
    this.assembler = assembler;
    this.light = light;
    this.noise = noise;
    this.frame = groundFrame(land.strata, assembler.projection);
    this.samples = new Float64Array(SAMPLE_WORDS * assembler.projection.width);
    this.words = land.strata.isOriented ? PLANE_WORDS : NORMAL_X;
  }

  /** Replaces each facet number in the row with a surface. */
  shadeRow(y: number, row: GBuffer): void {
    this.sampleGround(y, row);
    this.lightRow(y, row.surfaces);
  }

  /** Finds what depends only on where each of the row's land pixels lies: its noise, its crags and its altitude. */
  private sampleGround(y: number, { surfaces, depths }: GBuffer): void {
    const { noise, samples } = this;
    const { width, height, perspective, depthScale } = this.assembler.projection;
    const { toGround, origin } = this.frame;
    const uAcross = toGround[0];
    const vAcross = toGround[2];
    const uDown = toGround[3];
    const upDown = toGround[4];
    const vDown = toGround[5];
    const uAhead = toGround[6];
    const upAhead = toGround[7];
    const vAhead = toGround[8];
    const eyeAltitude = toGround[10];
    const originU = origin[0];
    const originV = origin[1];
    const sunwardU = this.light.sun[0] << SUNWARD_BITS;
    const sunwardV = this.light.sun[2] << SUNWARD_BITS;
    const firstAcross = 0.5 - width / 2;
    const below = y + 0.5 - height / 2;
    const firstFade = perspective ? OCTAVE_DISTANCE / this.land.strata.texelsPerMetre : -Infinity;
    for (let x = 0; x < width; x++) {
      if ((surfaces[x] & UNSHADED) === 0) continue;
      const ahead = distanceAt(depths[x], perspective, depthScale);
      const w = perspective ? ahead : 1;
      const across = (x + firstAcross) * w;
      const down = below * w;
      const u = (originU + toNoise(uAcross * across + uDown * down + uAhead * ahead)) | 0;
      const v = (originV + toNoise(vAcross * across + vDown * down + vAhead * ahead)) | 0;

      // Read as a height, the noise gives small crags, lit where it falls toward the sun.
      const patch = noiseAt(noise, u, v);
      let crag = CRAG_GAIN * (patch - noiseAt(noise, (u + sunwardU) | 0, (v + sunwardV) | 0));
      // Finer and finer octaves fade in as the ground comes nearer.
      for (let scale = OCTAVE_RATIO, fadeFrom = firstFade; ahead < fadeFrom && scale <= FINEST_OCTAVE; ) {
        const fineU = Math.imul(u, scale);
        const fineV = Math.imul(v, scale);
        const fall = noiseAt(noise, fineU, fineV) - noiseAt(noise, (fineU + sunwardU) | 0, (fineV + sunwardV) | 0);
        crag += CRAG_GAIN * fall * (1 - ahead / fadeFrom);
        scale *= OCTAVE_RATIO;
        fadeFrom /= OCTAVE_RATIO;
      }
      const at = Math.imul(SAMPLE_WORDS, x);
      samples[at + PATCH] = patch;
      samples[at + CRAG] = crag;
      samples[at + ALTITUDE] = upDown * down + upAhead * ahead + eyeAltitude;
    }
  }

  private lightRow(y: number, surfaces: Int32Array): void {
    const { planes, samples, waters } = this;
    const { width } = this.assembler.projection;
    const { table, lastAspect, wander, crags, mottle, isOriented } = this.land.strata;
    const strayUp = wander[0];
    const straySlope = wander[1];
    const strayWoods = wander[2];
    for (let x = 0; x < width; ) {
      const word = surfaces[x];
      if ((word & UNSHADED) === 0) {
        x++;
        continue;
      }
      const slot = this.slotOf(word);
      const at = Math.imul(PLANE_WORDS, slot);
      const water = waters[slot];
      const isDry = water === 0;
      const ownMottle = isDry ? mottle : 0;
      const levelCrags = isDry ? LEVEL_CRAGS : 0;
      const weightX = planes[at + WEIGHT];
      const weight = planes[at + WEIGHT + 1] * y + planes[at + WEIGHT + 2];
      const slopeX = planes[at + SLOPE];
      const slope = planes[at + SLOPE + 1] * y + planes[at + SLOPE + 2];
      const woodedX = planes[at + WOODED];
      const wooded = planes[at + WOODED + 1] * y + planes[at + WOODED + 2];
      const ambientX = planes[at + AMBIENT];
      const ambient = planes[at + AMBIENT + 1] * y + planes[at + AMBIENT + 2];
      const directX = planes[at + DIRECT];
      const direct = planes[at + DIRECT + 1] * y + planes[at + DIRECT + 2];
      do {
        const sample = Math.imul(SAMPLE_WORDS, x);
        const patch = samples[sample + PATCH];
        const crag = samples[sample + CRAG];
        const stray = patch + crag;
        const share = 1 / (weight + weightX * x);
        const steepness = (slope + slopeX * x) * share;
        const woods = (wooded + woodedX * x) * share;
        // Calm water never foams.
        const isWooded = woods - strayWoods * stray * (isDry ? 1 : woods / WOODED_ABOVE) > WOODED_ABOVE;
        const aspect = !isDry ? lastAspect + water : isOriented ? this.aspectAt(at, x, y, share, stray) : LEVEL;
        const altitude = samples[sample + ALTITUDE] + strayUp * stray;
        const ramp = stratumAt(table, aspect, isWooded, steepness + straySlope * stray, altitude);

        const roughness = crags * (levelCrags + steepness * steepness * (1 / (SLOPE_STEPS * SLOPE_STEPS)));
        const brightness = share * (1 + ownMottle * patch + roughness * crag);
        surfaces[x] =
          ramp | lights(toByte((ambient + ambientX * x) * brightness), toByte((direct + directX * x) * brightness));
      } while (++x < width && surfaces[x] === word);
    }
  }

  private aspectAt(at: number, x: number, y: number, share: number, stray: number): number {
    const { planes } = this;
    const normalX = planes[at + NORMAL_X + 1] * y + planes[at + NORMAL_X + 2] + planes[at + NORMAL_X] * x;
    const normalZ = planes[at + NORMAL_Z + 1] * y + planes[at + NORMAL_Z + 2] + planes[at + NORMAL_Z] * x;
    return aspectOf(normalX * share, normalZ * share, this.land.strata.wander[3] * stray);
  }

  /** Where the planes of a land pixel's facet are. */
  private slotOf(word: number): number {
    const slot = Math.imul(word, 0x9e3779b1) >>> (32 - SLOT_BITS);
    if (this.cachedFacets[slot] !== word) this.fitPlanes(3 * (word >>> 8), slot);
    this.cachedFacets[slot] = word;
    return slot;
  }

  /** A corner's weight is the volume between the ray and the other two corners, even behind the near plane. */
  private fitPlanes(face: number, slot: number): void {
    const at = PLANE_WORDS * slot;
    const { corners, values, planes, words } = this;
    const { screen, projection } = this.assembler;
    const { faces, paints, normals } = this.assembler.mesh;
    this.waters[slot] = paints[faces[face]] & MATERIAL_MASK;
    for (let i = 0; i < 3; i++) homogeneous(corners, 3 * i, screen, faces[face + i], projection);
    for (let i = 0; i < words; i++) planes[at + i] = 0;
    for (let i = 0, a = 3, b = 6; i < 3; i++, a = b, b = 3 * (i - 1)) {
      const byX = corners[a + 1] * corners[b + 2] - corners[a + 2] * corners[b + 1];
      const byY = corners[a + 2] * corners[b] - corners[a] * corners[b + 2];
      const first = corners[a] * corners[b + 1] - corners[a + 1] * corners[b] + (byX + byY) / 2;
      const paint = paints[faces[face + i]];
      const normal = normals[faces[face + i]];
      const surface = lightSurface(this.light, SOLID, paint, normal);
      values[AMBIENT] = ambientOf(surface);
      values[DIRECT] = directOf(surface);
      values[SLOPE] = slopeOf(normal);
      values[WOODED] = shadowBiasOf(paint);
      values[WEIGHT] = 1;
      values[NORMAL_X] = packedX(normal);
      values[NORMAL_Z] = packedZ(normal);
      for (let plane = 0; plane < words; plane += 3) {
        planes[at + plane] += values[plane] * byX;
        planes[at + plane + 1] += values[plane] * byY;
        planes[at + plane + 2] += values[plane] * first;
      }
    }
  }
}

const toByte = (light: number): number => clampWhole(light + LIGHT_ROUNDING, FULL_LIGHT);
