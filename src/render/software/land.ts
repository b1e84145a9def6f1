// Gouraud shading and strata (§8.2.3.2, §8.2.3.3), for the land pixels that survive the Z-buffer.
// shaders/land.vert and land.frag are its twins.

import { clampWhole } from '../../core/elementary.ts';
import { SOLID } from '../../geometry/materials.ts';
import { packedX, packedZ } from '../../geometry/mesh.ts';
import { ambientOf, directOf, FULL_LIGHT, MATERIAL_MASK, shadowBiasOf } from '../../geometry/paint.ts';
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

export class LandShader {
  private readonly land: Land;
  private readonly assembler: Assembler;
  private readonly light: Light;
  private readonly noise: Int32Array;
  private readonly frame: GroundFrame;
  /** How many of the PLANE_WORDS are in use. */
  private readonly words: number;
  private readonly corners = new Float64Array(9);
  /** Each quantity at one corner, or at the start of one row, in the place of its plane. */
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
    this.words = land.strata.isOriented ? PLANE_WORDS : NORMAL_X;
  }

  /** Replaces each facet number in the row with a surface. */
  shadeRow(y: number, row: GBuffer): void {
    const { surfaces } = row;
    const { width } = this.assembler.projection;
    for (let left = 0; left < width; ) {
      const word = surfaces[left];
      let right = left + 1;
      if (word & UNSHADED) {
        while (right < width && surfaces[right] === word) right++;
        const slot = Math.imul(word, 0x9e3779b1) >>> (32 - SLOT_BITS);
        if (this.cachedFacets[slot] !== word) this.fitPlanes(3 * (word >>> 8), slot);
        this.cachedFacets[slot] = word;
        this.shadeSpan(slot, y, left, right, row);
      }
      left = right;
    }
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

  private shadeSpan(slot: number, y: number, left: number, right: number, { surfaces, depths }: GBuffer): void {
    const at = PLANE_WORDS * slot;
    const water = this.waters[slot];
    const { planes, values, noise, words } = this;
    const { toGround, origin } = this.frame;
    const { width, height, perspective, depthScale } = this.assembler.projection;
    const { table, lastAspect, texelsPerMetre, wander, crags } = this.land.strata;
    const isOriented = this.land.strata.isOriented && water === 0;
    const mottle = water === 0 ? this.land.strata.mottle : 0;
    const levelCrags = water === 0 ? LEVEL_CRAGS : 0;
    const sunwardU = this.light.sun[0] << SUNWARD_BITS;
    const sunwardV = this.light.sun[2] << SUNWARD_BITS;
    const below = y + 0.5 - height / 2;
    const firstFade = OCTAVE_DISTANCE / texelsPerMetre;
    for (let plane = 0; plane < words; plane += 3) values[plane] = planes[at + plane + 1] * y + planes[at + plane + 2];
    for (let x = left; x < right; x++) {
      const ahead = distanceAt(depths[x], perspective, depthScale);
      const w = perspective ? ahead : 1;
      const across = (x + 0.5 - width / 2) * w;
      const down = below * w;
      const u = (origin[0] + toNoise(toGround[0] * across + toGround[3] * down + toGround[6] * ahead)) | 0;
      const v = (origin[1] + toNoise(toGround[2] * across + toGround[5] * down + toGround[8] * ahead)) | 0;

      // Read as a height, the noise gives small crags, lit where it falls toward the sun.
      const patch = noiseAt(noise, u, v);
      let crag = CRAG_GAIN * (patch - noiseAt(noise, (u + sunwardU) | 0, (v + sunwardV) | 0));
      // Finer and finer octaves fade in as the ground comes nearer.
      for (
        let scale = OCTAVE_RATIO, fadeFrom = firstFade;
        perspective && ahead < fadeFrom && scale <= FINEST_OCTAVE;
      ) {
        const fineU = Math.imul(u, scale);
        const fineV = Math.imul(v, scale);
        const fall = noiseAt(noise, fineU, fineV) - noiseAt(noise, (fineU + sunwardU) | 0, (fineV + sunwardV) | 0);
        crag += CRAG_GAIN * fall * (1 - ahead / fadeFrom);
        scale *= OCTAVE_RATIO;
        fadeFrom /= OCTAVE_RATIO;
      }

      const share = 1 / (values[WEIGHT] + planes[at + WEIGHT] * x);
      const steepness = (values[SLOPE] + planes[at + SLOPE] * x) * share;
      const stray = patch + crag;
      const altitude = toGround[4] * down + toGround[7] * ahead + toGround[10] + wander[0] * stray;
      const slope = steepness + wander[1] * stray;
      const woods = (values[WOODED] + planes[at + WOODED] * x) * share;
      // Calm water never foams.
      const wooded = woods - wander[2] * stray * (water === 0 ? 1 : woods / WOODED_ABOVE) > WOODED_ABOVE;
      let aspect = water === 0 ? LEVEL : lastAspect + water;
      if (isOriented) {
        const normalX = (values[NORMAL_X] + planes[at + NORMAL_X] * x) * share;
        const normalZ = (values[NORMAL_Z] + planes[at + NORMAL_Z] * x) * share;
        aspect = aspectOf(normalX, normalZ, wander[3] * stray);
      }
      const ramp = stratumAt(table, aspect, wooded, slope, altitude);

      const roughness = crags * (levelCrags + steepness * steepness * (1 / (SLOPE_STEPS * SLOPE_STEPS)));
      const brightness = share * (1 + mottle * patch + roughness * crag);
      const ambient = toByte((values[AMBIENT] + planes[at + AMBIENT] * x) * brightness);
      const direct = toByte((values[DIRECT] + planes[at + DIRECT] * x) * brightness);
      surfaces[x] = ramp | (ambient << 8) | (direct << 16);
    }
  }
}

const toByte = (light: number): number => clampWhole(light + LIGHT_ROUNDING, FULL_LIGHT);
