import { cos, hypot, mix, radians, sin } from '../../core/elementary.ts';
import { hash, random } from '../../core/random.ts';
import { heading } from '../../core/vector.ts';
import { boneAt, FLUTTERS } from '../tree/rig.ts';
import type { Skeleton } from '../tree/skeleton.ts';
import { type Canopy, surveyCanopy } from './canopy.ts';
import { DISCS, fruitSizes } from './fruit.ts';
import type { FoliageParams } from './params.ts';
import { fruitTintOf, sizeInSeason, tintInSeason } from './season.ts';
import { planShoots, requireFewLeaves, type Shoots } from './shoots.ts';
import { sprayLength } from './spray.ts';

export { foliageTints } from './season.ts';

/** A tree's leaves. Each stands for a whole spray, of which point (x, y) is at origin + x·across + y·along. */
export interface Foliage {
  count: number;
  /** Where each leaf is attached, as a bone word. Their edges are in ascending order. */
  bone: Int32Array;
  /** Which of the FLUTTERS each leaf follows. */
  flutter: Uint8Array;
  /** x, y, z per leaf, in metres. */
  origin: Float32Array;
  along: Float32Array;
  across: Float32Array;
  /** The unit normal to light each leaf by: the blade's own, turned by `massing` toward the outside of its clump. */
  normal: Float32Array;
  /** From 0 deep in or under the crown to 1 under open sky. */
  exposure: Float32Array;
  /** An index in `foliageTints`. */
  tint: Uint8Array;
  /** Those of this tint are not leaves, but discs of a fruit. −1 if the tree bears none. */
  fruitTint: number;
  /** Uniform in [0, 1), and the leaf's own for life: thinning by rank keeps an even sample. */
  rank: Float32Array;
  /** The exposure of each node of the skeleton. */
  woodExposure: Float32Array;
}

export const leafLength = ({ along }: Foliage, leaf: number): number =>
  hypot(along[3 * leaf], along[3 * leaf + 1], along[3 * leaf + 2]);

/** From one leaf to the next: how much the tone may differ, and what share of its exposure a leaf may lose. */
const SPREAD = { tone: 0.12, exposure: 0.2 };
/** How many moments of the year leaves are shared among, from the earliest to the latest. */
const MOMENTS = 64;
/** Successive leaves turn by 8/21 of a circle, as on a real shoot. */
const SPIRAL = Array.from({ length: 21 }, (_, n) => heading((360 * 8 * n) / 21, 0));

/** Places leaves by §7.4.2: a number per edge that depends on its order, each turned, scaled and tinted at random. */
export function placeFoliage(skeleton: Skeleton, params: FoliageParams, seed: number): Foliage {
  const shoots = planShoots(skeleton, params, seed);
  const canopy = surveyCanopy(skeleton.position, shoots.area);
  const fruitTint = fruitTintOf(params);
  const fruit = fruitTint < 0 ? undefined : fruitSizes(shoots, params);
  const discs = DISCS.length * (fruit?.filter((size) => size > 0).length ?? 0);
  requireFewLeaves(shoots.most + discs);
  const foliage = allocate(shoots.most + discs, canopy.exposure, fruitTint);
  const habit = habitOf(params);
  for (let node = 1; node < skeleton.parent.length; node++) {
    if (shoots.leaves[node] > 0) clothe(foliage, node, skeleton, shoots, canopy, params, habit);
    if (fruit?.[node]) hangFruit(foliage, node, skeleton, shoots, canopy, fruit[node]);
  }
  return trim(foliage);
}

/** What all the leaves share. */
function habitOf(params: FoliageParams) {
  return {
    forward: cos(radians(params.angle)),
    sideways: sin(radians(params.angle)),
    sizes: Float64Array.from({ length: MOMENTS }, (_, n) => sprayLength(params) * sizeInSeason(params, n / MOMENTS)),
  };
}

/** Adds an edge's leaves, evenly from its end backward. Vectors are spelt out, as this runs for every leaf. */
function clothe(
  foliage: Foliage,
  node: number,
  { parent, position }: Skeleton,
  shoots: Shoots,
  { outward, exposure }: Canopy,
  params: FoliageParams,
  { forward, sideways, sizes }: ReturnType<typeof habitOf>,
): void {
  const { tumble, massing, dwindle } = params;
  const ranked = params.arrangement === 'ranked';
  const at = 3 * node;
  const edgeX = position[at] - position[3 * parent[node]];
  const edgeY = position[at + 1] - position[3 * parent[node] + 1];
  const edgeZ = position[at + 2] - position[3 * parent[node] + 2];
  const length = hypot(edgeX, edgeY, edgeZ);
  // Two unit vectors across the twig: a level one, and the one over it.
  const run = hypot(edgeX, edgeZ);
  const levelX = run > 0 ? edgeZ / run : 1;
  const levelZ = run > 0 ? -edgeX / run : 0;
  const overX = (edgeY * levelZ) / length;
  const overY = run / length;
  const overZ = (-edgeY * levelX) / length;

  const leaves = shoots.leaves[node];
  for (let leaf = 0; leaf < leaves; leaf++) {
    // Each hash gives four random bytes: for the leaf's colour and size, for where it points, and for where it faces.
    const traits = hash(shoots.key[node], leaf);
    const aim = hash(traits, 0);
    const facing = hash(traits, 1);
    const tone = fold(shoots.tone[node] + SPREAD.tone * byteOf(traits, 0));
    // How late it turns and falls is half its clump's doing and half its own.
    const lateness = 0.4999 * (1 - tone) + 0.25 * (1 + byteOf(traits, 1));
    const moment = Math.floor(MOMENTS * lateness);
    // The share of the edge that lies between the leaf and the edge's end. Ranked leaves stand in pairs.
    const back = (ranked ? leaf & ~1 : leaf) / (leaves + 0.5);
    const toEnd = shoots.beyond[node] + back * length;
    const unfolded = Math.min(1, 4 * (leaves - leaf));
    let size = sizes[moment] * unfolded * (1 + params.sizeJitter * byteOf(traits, 2));
    if (toEnd < dwindle) size *= mix(0.15, 1, Math.sqrt(toEnd / dwindle));
    if (size === 0) continue;

    const around = SPIRAL[((shoots.key[node] & 0xffff) + leaf) % SPIRAL.length];
    const level = sideways * (ranked ? 1 - 2 * (leaf & 1) : around[0]);
    const over = ranked ? 0 : sideways * around[2];
    const onward = forward / length;
    let x = onward * edgeX + level * levelX + over * overX + 0.5 * tumble * byteOf(aim, 0);
    let y = onward * edgeY + over * overY + 0.5 * tumble * byteOf(aim, 1) - params.gravity;
    let z = onward * edgeZ + level * levelZ + over * overZ + 0.5 * tumble * byteOf(aim, 2);
    const toUnit = 1 / (hypot(x, y, z) + 1e-30);
    const height = position[at + 1] - back * edgeY;
    x *= toUnit;
    y = height < 0 ? y * toUnit : Math.max(y * toUnit, -height / size);
    z *= toUnit;

    // A blade faces the light: the sky if it lies in a rank, and otherwise the outside of its clump.
    const lightX = (ranked ? overX : outward[at]) + tumble * byteOf(facing, 0);
    const lightY = (ranked ? overY : outward[at + 1]) + tumble * byteOf(facing, 1);
    const lightZ = (ranked ? overZ : outward[at + 2]) + tumble * byteOf(facing, 2);
    const acrossX = y * lightZ - z * lightY;
    const acrossY = z * lightX - x * lightZ;
    const acrossZ = x * lightY - y * lightX;
    const width = hypot(acrossX, acrossY, acrossZ) + 1e-30;
    const own = (1 - massing) / width;
    const normalX = own * (acrossY * z - acrossZ * y) + massing * outward[at];
    const normalY = own * (acrossZ * x - acrossX * z) + massing * outward[at + 1];
    const normalZ = own * (acrossX * y - acrossY * x) + massing * outward[at + 2];

    const index = foliage.count++;
    foliage.bone[index] = boneAt(node, 1 - back);
    foliage.flutter[index] = moment % FLUTTERS;
    store(foliage.origin, index, position[at] - back * edgeX, height, position[at + 2] - back * edgeZ, 1);
    store(foliage.along, index, x, y, z, size);
    store(foliage.across, index, acrossX, acrossY, acrossZ, size / width);
    store(foliage.normal, index, normalX, normalY, normalZ, 1 / (hypot(normalX, normalY, normalZ) + 1e-30));
    const shade = 0.5 * SPREAD.exposure * (1 + byteOf(traits, 3));
    foliage.exposure[index] = mix(exposure[node], exposure[parent[node]], back) * (1 - shade);
    foliage.tint[index] = tintInSeason(params, moment / MOMENTS, tone);
    foliage.rank[index] = (((aim >>> 24) << 8) | (facing >>> 24)) / 0x10000;
  }
}

/** Adds the discs of the fruit at an edge's end. They share one rank and one flutter, so they stay together. */
function hangFruit(
  foliage: Foliage,
  node: number,
  { position }: Skeleton,
  { key }: Shoots,
  { outward, exposure }: Canopy,
  size: number,
): void {
  const [x, y, z] = position.subarray(3 * node);
  const [outX, outY, outZ] = outward.subarray(3 * node);
  for (const { foot, along, across } of DISCS) {
    const index = foliage.count++;
    foliage.bone[index] = boneAt(node, 1);
    store(foliage.origin, index, x + size * foot[0], Math.max(y, size) + size * foot[1], z + size * foot[2], 1);
    store(foliage.along, index, along[0], along[1], along[2], size);
    store(foliage.across, index, across[0], across[1], across[2], size);
    store(foliage.normal, index, outX, outY, outZ, 1 / (hypot(outX, outY, outZ) + 1e-30));
    foliage.exposure[index] = exposure[node];
    foliage.tint[index] = foliage.fruitTint;
    foliage.rank[index] = random(key[node], 0);
  }
}

/** One of the four bytes of a hash, as a number in [−1, 1). */
const byteOf = (bits: number, byte: number): number => ((bits << (24 - 8 * byte)) >> 24) / 128;

export function store(triples: Float32Array, index: number, x: number, y: number, z: number, scale: number): void {
  triples[3 * index] = scale * x;
  triples[3 * index + 1] = scale * y;
  triples[3 * index + 2] = scale * z;
}

/** Folds any number into [0, 1) without a jump, so that a random walk covers it evenly. */
const fold = (x: number): number => 0.9999 * Math.abs(x - 2 * Math.round(x / 2));

const allocate = (most: number, woodExposure: Float32Array, fruitTint: number): Foliage => ({
  count: 0,
  fruitTint,
  bone: new Int32Array(most),
  flutter: new Uint8Array(most),
  origin: new Float32Array(3 * most),
  along: new Float32Array(3 * most),
  across: new Float32Array(3 * most),
  normal: new Float32Array(3 * most),
  exposure: new Float32Array(most),
  tint: new Uint8Array(most),
  rank: new Float32Array(most),
  woodExposure,
});

const trim = ({ count, ...foliage }: Foliage): Foliage => ({
  count,
  bone: foliage.bone.subarray(0, count),
  flutter: foliage.flutter.subarray(0, count),
  origin: foliage.origin.subarray(0, 3 * count),
  along: foliage.along.subarray(0, 3 * count),
  across: foliage.across.subarray(0, 3 * count),
  normal: foliage.normal.subarray(0, 3 * count),
  exposure: foliage.exposure.subarray(0, count),
  tint: foliage.tint.subarray(0, count),
  rank: foliage.rank.subarray(0, count),
  fruitTint: foliage.fruitTint,
  woodExposure: foliage.woodExposure,
});
