// What lies on the ground, as one geometry. Plants are organs, and stones and logs are facets.
import { boxAround, centreOf, radiusOf } from '../core/box.ts';
import { cos, mix, sin, TURN } from '../core/elementary.ts';
import { jitter, random } from '../core/random.ts';
import { write } from '../core/vector.ts';
import { store } from '../models/leaf/foliage.ts';
import { flutterInGrass } from '../models/leaf/gusts.ts';
import type { CoverItem, CoverKind } from '../models/relief/cover.ts';
import { GROUPS, sideBySide } from './branch-order.ts';
import { MeshBuilder } from './builder.ts';
import type { Geometry } from './geometry.ts';
import { allocateOrgans, type Organs } from './organs.ts';
import { LAND_AMBIENT, LAND_DIRECT, paint, shadowBias } from './paint.ts';
import { BLOOM, FALLEN_LEAF, FROND, plantShapes, STEM, TUFT } from './plants.ts';
import { addLog, addStone, riseAlong } from './rocks.ts';

export interface CoverMaterials {
  /** By the ramp of the ground that it is on. */
  grass: Record<number, number>;
  rock: Record<number, number>;
  straw: number;
  flowers: number[];
  fern: number;
  leaves: number[];
  log: number;
}

const FRONDS = 6;
/** The organs that a plant is made of. */
const ORGANS_OF: Partial<Record<CoverKind, number[]>> = {
  grass: [TUFT],
  straw: [TUFT],
  flower: [STEM, BLOOM],
  leaf: [FALLEN_LEAF],
  fern: Array(FRONDS).fill(FROND),
};
/** In metres. Beyond this a tuft widens, and stands in for its neighbours that have been thinned out. */
const WIDENS_FROM = 12;
/** In metres. Flowers of one colour gather in patches this wide, and grass is tall or short in patches too. */
const PATCH = 5;

/** Each block is a branchement, so that a view leaves out those that it cannot see. `wind` is the azimuth of its gusts. */
export function meshCover(
  blocks: CoverItem[][],
  grid: number,
  materials: CoverMaterials,
  scale: number,
  wind: number,
): Geometry {
  const builder = new MeshBuilder(sideBySide(blocks.length));
  const plants = new Plants(blocks, builder, materials, scale, wind);
  const rock = 0.07 * (1 << grid);
  for (const [block, items] of blocks.entries()) {
    const feet = new Float32Array(3 * items.length);
    for (const [i, { x, z, spot }] of items.entries()) write(feet, i, [x, spot.altitude, z]);
    const box = boxAround(feet);
    builder.openGroup(GROUPS * (block + 1), centreOf(box), radiusOf(box) + scale * (1 + 12 * rock));
    for (const item of items) {
      const { kind, key, spot } = item;
      const size = item.size * mix(0.5, 1.2, random(key, 11));
      const tone = 1 + 0.12 * jitter(key, 14);
      const solid = (material: number) =>
        paint(material, 1.15 * LAND_AMBIENT * tone, LAND_DIRECT * tone) | shadowBias(0.1);
      if (kind === 'stone') addStone(builder, item, rock * size, solid(materials.rock[spot.ramp]));
      else if (kind === 'log') addLog(builder, item, 0.22 * size, solid(materials.log));
      else plants.add(item, size, tone);
    }
  }
  return { mesh: builder.finish(), organs: plants.organs, order: builder.finishOrder() };
}

class Plants {
  readonly organs: Organs;
  private readonly builder: MeshBuilder;
  private readonly materials: CoverMaterials;
  private readonly flutterAt: (x: number, z: number) => number;

  constructor(blocks: CoverItem[][], builder: MeshBuilder, materials: CoverMaterials, scale: number, wind: number) {
    const shapes = plantShapes(scale);
    const uses = shapes.templates.map(() => 0);
    for (const items of blocks) for (const { kind } of items) for (const organ of ORGANS_OF[kind] ?? []) uses[organ]++;
    const count = uses.reduce((sum, own) => sum + own);
    const [origin, along, across, normal] = Array.from({ length: 4 }, () => new Float32Array(3 * count));
    const frames = { origin, along, across, normal, bone: new Int32Array(count), flutter: new Uint8Array(count) };
    this.organs = allocateOrgans(frames, shapes, uses);
    this.organs.enlargements.fill(1);
    this.builder = builder;
    this.materials = materials;
    this.flutterAt = flutterInGrass(wind);
  }

  add(item: CoverItem, size: number, tone: number): void {
    const { kind, x, z, spot, key, distance } = item;
    const { grass, straw, flowers, leaves, fern } = this.materials;
    const angle = TURN * random(key, 10);
    const patch = random(Math.floor(x / PATCH + jitter(key, 13)), Math.floor(z / PATCH + jitter(key, 15)));
    if (kind === 'flower') {
      const height = 0.42 * size;
      this.addOrgan(STEM, grass[spot.ramp], item, tone, angle, 0.1 * height, height, height);
      this.addOrgan(
        BLOOM,
        flowers[Math.floor(patch * flowers.length)],
        item,
        tone,
        angle,
        0.1 * height,
        height,
        height,
      );
    } else if (kind === 'leaf') {
      this.addOrgan(FALLEN_LEAF, leaves[key & 1], item, tone, angle, 0.14 * size, 0.04 * size, 0.14 * size);
    } else if (kind === 'fern') {
      for (let frond = 0; frond < FRONDS; frond++) {
        const up = (0.4 + 0.18 * jitter(key, 20 + frond)) * size;
        this.addOrgan(FROND, fern, item, tone, angle + (TURN * frond) / FRONDS, 0.6 * size, up, 0.7 * size);
      }
    } else {
      const height = size * mix(0.2, 0.42, patch);
      const width = 0.3 * size * Math.sqrt(Math.max(1, distance / WIDENS_FROM));
      this.addOrgan(TUFT, kind === 'straw' ? straw : grass[spot.ramp], item, tone, angle, 0.1 * height, height, width);
    }
  }

  /** It reaches `out` toward an angle and `up`. It is lit as the ground under it is, so that the two keep one tone. */
  private addOrgan(
    kind: number,
    material: number,
    { x, z, spot }: CoverItem,
    tone: number,
    toward: number,
    out: number,
    up: number,
    width: number,
  ): void {
    const { organs } = this;
    const { frames } = organs;
    const copy = this.builder.organ(0);
    const east = sin(toward);
    const south = cos(toward);
    store(frames.origin, copy, x, spot.altitude, z, 1);
    store(frames.along, copy, out * east, up + out * riseAlong(spot.normal, east, south), out * south, 1);
    store(frames.across, copy, -south, -riseAlong(spot.normal, south, -east), east, width);
    write(frames.normal, copy, spot.normal);
    frames.flutter[copy] = kind === FALLEN_LEAF ? 0 : this.flutterAt(x, z);
    organs.frameOf[copy] = copy;
    organs.kindOf[copy] = kind;
    organs.paints[copy] = paint(material, 1.06 * LAND_AMBIENT * tone, 1.06 * LAND_DIRECT * tone);
  }
}
