// From a photograph to pixel art, in the order that an artist works: the shape, a few flat tones, then tidying up.
import { random } from '../../core/random.ts';
import type { Shading } from '../../models/palette/shading.ts';
import { Grid } from './grid.ts';
import { addLimbs } from './limbs.ts';
import { type Material, materialOf } from './material.ts';
import type { Photograph } from './studio.ts';
import { attachToFoot, mergeStrays, tidyShape } from './tidy.ts';
import { Tones } from './tones.ts';

/** The cover from which a pixel belongs to the tree, or to its shadow. */
const SOLID = 0.45;
const SHADED = 0.2;
/** How far the cover of a limb must stand out from the air beside it. */
const CREST = 0.12;

const LEVEL = { outline: 0, mark: 3, heartwood: 62, snow: 58, shadedSnow: 36 };
/** A stump's height, in its own widths. */
const STUMP = 0.7;

export interface Sprite {
  indices: Uint8Array;
  /** 1 for the pixels of leaves, and of their outline. */
  crown: Uint8Array;
}

export function inkSprite(photograph: Photograph, outline: boolean): Sprite {
  const { shading, limbs, brush, pivot } = photograph;
  const grid = new Grid(photograph.width, photograph.height);
  const isLeaf = shading.ramps.map((name) => name.startsWith('leaf') || name === 'fruit');
  const leaves = materialOf(photograph, (ramp) => isLeaf[ramp]);
  const wood = materialOf(photograph, (ramp) => !isLeaf[ramp]);

  // A small sprite has few pixels to tell a species by, and keeps every notch of its outline.
  const softness = Math.min(brush, 1.4) - 0.5;
  const mass = grid
    .blurred(leaves.cover, Math.ceil(brush))
    .map((soft, at) => leaves.cover[at] + softness * (soft - leaves.cover[at]));
  const body = Uint8Array.from(mass, (leafy, at) =>
    Number(limbs ? wood.solid[at] > 0.6 : leafy + wood.cover[at] > SOLID),
  );
  const shape = limbs ? body.slice() : body.map((own, at) => own || Number(isLimb(grid, wood.cover, at)));
  if (limbs) addLimbs(grid, shape, limbs);
  else tidyShape(grid, shape, brush);
  const cover = wood.cover.map((share, at) => share + leaves.cover[at]);
  attachToFoot(grid, shape, cover, pivot.y * grid.width + pivot.x);

  const crown = shape.map((own, at) => Number(own && leaves.cover[at] > 0.1 && mass[at] > 0.9 * wood.cover[at]));
  const [leafy, woody] = [1, 0].map((kind) => [...shape.keys()].filter((at) => shape[at] && crown[at] === kind));
  const tones = new Tones(grid, shading);
  const relief = tones.paintLeaves(leaves, leafy, brush);
  tones.paintWood(wood, woody, body, brush);
  mergeStrays(grid, tones.indices, leafy, brush);
  mergeStrays(grid, tones.indices, [...leafy, ...woody]);
  addMarks(grid, tones, photograph, woody);
  addSnow(grid, tones, photograph, shape, crown, relief);

  // Round a bare crown's lines, an outline would fill every gap.
  const outlined = limbs ? [...body.keys()].filter((at) => isThick(grid, body, at)) : [...leafy, ...woody];
  for (const at of outline ? outlined : []) {
    for (const next of grid.neighbours(at, 4).filter((next) => !shape[next])) {
      tones.paint(next, tones.ramps[at], LEVEL.outline);
      crown[next] = crown[at];
    }
  }
  return { indices: tones.indices, crown };
}

/** The foot of a bare tree, sawn off. */
export function inkStump(photograph: Photograph, outline: boolean): Sprite {
  const { shading, pivot, girth, tilt } = photograph;
  const grid = new Grid(photograph.width, photograph.height);
  const wood = materialOf(photograph, () => true);
  const [radius, top] = [Math.max(girth / 2, 1), pivot.y - Math.max(Math.round(STUMP * girth), 2)];
  const outOf = (at: number) => {
    const [x, y] = [(at % grid.width) - pivot.x, Math.floor(at / grid.width) - top];
    const [across, down] = [x / (radius + 0.3), y / Math.max(radius * Math.max(tilt, 0.35), 0.7)];
    return {
      face: across * across + down * down,
      isFoot: y > 0 && (Math.abs(across) <= 1 || (y > radius / 2 && Math.abs(across) < 2.2 && wood.solid[at] > SOLID)),
      y,
    };
  };
  const pixels = [...wood.cover.keys()].filter((at) => {
    const { face, isFoot, y } = outOf(at);
    return face <= 1 || (isFoot && (top + y <= pivot.y || wood.solid[at] > SOLID));
  });
  const tones = new Tones(grid, shading);
  tones.paintWood(wood, pixels, new Uint8Array(grid.size).fill(1), 1);
  const bark = shading.ramps.indexOf('bark');
  for (const at of pixels.filter((at) => outOf(at).face <= 1)) {
    const isRing = radius > 3 && Math.floor(Math.sqrt(outOf(at).face) * radius * 0.7) % 2 === 1;
    tones.paint(at, bark < 0 ? tones.ramps[at] : bark, LEVEL.heartwood - 12 * Number(isRing));
  }
  const inside = new Set(pixels);
  for (const at of outline ? pixels : []) {
    for (const next of grid.neighbours(at, 4)) if (!inside.has(next)) tones.paint(next, tones.ramps[at], LEVEL.outline);
  }
  return { indices: tones.indices, crown: new Uint8Array(grid.size) };
}

/** The crown over the trunk is the sprite again. The trunk goes on behind the leaves, as the `bare` tree has it. */
export function splitSprite({ indices, crown }: Sprite, bare: Sprite, { transparentIndex = 0 }: Shading) {
  return {
    trunks: indices.map((index, at) => (crown[at] ? bare.indices[at] : index)),
    crowns: indices.map((index, at) => (crown[at] ? index : transparentIndex)),
  };
}

/** 1 where it lies. */
export function shapeOfShadow(photograph: Photograph, isStump = false): Uint8Array {
  const { pivot, girth, tilt, brush } = photograph;
  const grid = new Grid(photograph.width, photograph.height);
  const { cover } = materialOf(photograph, () => true);
  const underStump = (at: number) => {
    const [x, y] = [(at % grid.width) - pivot.x, (Math.floor(at / grid.width) - pivot.y) / Math.max(tilt, 0.35)];
    return x * x + y * y <= (girth + 1) * (girth + 1);
  };
  const shape = Uint8Array.from(grid.blurred(cover, 2), (share, at) =>
    Number(isStump ? underStump(at) : share > SHADED),
  );
  tidyShape(grid, shape, brush);
  return shape;
}

/** Wood thinner than a pixel stays as a line, along the crest of its cover. */
function isLimb(grid: Grid, cover: Material['cover'], at: number): boolean {
  const isCrest = (right: number, down: number) => {
    const before = cover[grid.step(at, -right, -down)] ?? 0;
    const after = cover[grid.step(at, right, down)] ?? 0;
    return cover[at] > before && cover[at] >= after && cover[at] - Math.min(before, after) > CREST;
  };
  return isCrest(1, 0) || isCrest(0, 1);
}

/** Whether a pixel is in a square of four. */
const isThick = (grid: Grid, shape: Uint8Array, at: number): boolean =>
  shape[at] === 1 &&
  [-1, 1].some((x) =>
    [-1, 1].some((y) => [grid.step(at, x, 0), grid.step(at, 0, y), grid.step(at, x, y)].every((next) => shape[next])),
  );

/** Dashes that run round the trunk, as a birch's do, are far under a pixel, and are put back. */
function addMarks(grid: Grid, tones: Tones, { shading, isBanded, pivot, girth }: Photograph, wood: number[]): void {
  for (const at of isBanded ? wood : []) {
    const [x, row] = [(at % grid.width) - pivot.x, pivot.y - Math.floor(at / grid.width)];
    const band = Math.floor(row / 4);
    const isAcross = girth < 1.5 || Math.abs(x - girth * (random(band, 1) - 0.5)) <= girth * 0.35;
    const isMark = row % 4 === 1 + Math.round(random(band, 0)) && isAcross;
    if (isMark && shading.ramps[tones.ramps[at]] === 'bark') tones.paint(at, tones.ramps[at], LEVEL.mark);
  }
}

/** Snow lies along the upper edges of wood and leaves, and on the clumps of a crown that stand out most. */
function addSnow(
  grid: Grid,
  tones: Tones,
  photograph: Photograph,
  shape: Uint8Array,
  crown: Uint8Array,
  relief: Float32Array,
) {
  const { shading, snow, brush, pivot } = photograph;
  const ramp = shading.ramps.indexOf('snow');
  if (snow === 0 || ramp < 0) return;
  const isOpen = (at: number) => !shape[grid.step(at, 0, -1)];
  const isLevel = (at: number) =>
    [-1, 1].some((side) => shape[grid.step(at, side, 0)] && isOpen(grid.step(at, side, 0)));
  const ledges = [...shape.keys()].filter((at) => shape[at] && isOpen(at) && (crown[at] || isLevel(at)));
  const ranked = [...crown.keys()].filter((at) => crown[at]).sort((p, q) => relief[q] - relief[p]);
  const covered = new Set([...ledges, ...ranked.slice(0, 0.55 * snow * ranked.length)]);
  for (const at of brush * snow > 1 ? ledges : []) if (shape[grid.step(at, 0, 1)]) covered.add(grid.step(at, 0, 1));
  for (const at of covered) {
    const isUnderside = covered.has(grid.step(at, 0, -1)) && !covered.has(grid.step(at, 0, 1));
    const isInShade = crown[at] && at % grid.width > pivot.x && !isOpen(at);
    tones.paint(at, ramp, isUnderside || isInShade ? LEVEL.shadedSnow : LEVEL.snow);
  }
}
