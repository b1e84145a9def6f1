// How the parts of a tree take light.

import { mix } from '../core/elementary.ts';
import { random } from '../core/random.ts';
import { type Foliage, leafLength } from '../models/leaf/foliage.ts';
import { edgeOf } from '../models/tree/rig.ts';
import { edgeLength, type Skeleton } from '../models/tree/skeleton.ts';
import { atOrder } from '../models/tree/topology.ts';
import { brightened, FULL_SHADE, paint, shadowBias } from './paint.ts';
import type { BarkParams, DrawingParams } from './params.ts';

/** The materials of one tree. */
export interface TreeMaterials {
  /** By Strahler order from 1 up; the last serves all higher orders. Twigs are the same wood, drawn flat or as lines. */
  wood: number[];
  twigs: number[];
  /** Absent from a tree that has none. */
  moss?: number;
  /** By leaf tint. */
  leaves: number[];
}

/** Leaves shorter than this share of their twig, such as buds, leave it bare. */
const CLOTHING_SIZE = 0.5;

/** The widths in pixels from which any line is drawn, from which all bare ones are, and from which leafy ones are. */
const FAINTEST = { any: 0.06, all: 0.3, clothed: 0.6 };
const THINNING_SALT = 40;

export class WoodLook {
  readonly drawing: DrawingParams;
  readonly bark: BarkParams;
  private readonly skeleton: Skeleton;
  readonly materials: TreeMaterials;
  private readonly exposure: Float32Array;
  /** Per edge: the material of the leaves that clothe it, or 0. */
  private readonly clothing: Uint8Array;

  constructor(
    skeleton: Skeleton,
    drawing: DrawingParams,
    bark: BarkParams,
    materials: TreeMaterials,
    foliage: Foliage,
  ) {
    this.skeleton = skeleton;
    this.drawing = drawing;
    this.bark = bark;
    this.materials = materials;
    this.exposure = foliage.woodExposure;
    this.clothing = new Uint8Array(skeleton.parent.length);
    if (drawing.colouring === 'order') return;
    for (let leaf = 0; leaf < foliage.count; leaf++) {
      const edge = edgeOf(foliage.bone[leaf]);
      if (this.clothing[edge] || foliage.tint[leaf] === foliage.fruitTint) continue;
      if (leafLength(foliage, leaf) > CLOTHING_SIZE * edgeLength(skeleton, edge)) {
        this.clothing[edge] = materials.leaves[foliage.tint[leaf]];
      }
    }
  }

  twigMaterial(edge: number): number {
    return atOrder(this.materials.twigs, this.skeleton.order[edge]);
  }

  /** The shadow map holds a flat stand-in through the edge's axis, which must not shadow the edge itself. */
  conePaint(edge: number): number {
    const ambient = mix(0.27, 0.32, this.exposure[edge]);
    const material = atOrder(this.materials.wood, this.skeleton.order[edge]);
    return paint(material, ambient, 0.5) | shadowBias(0.05 + this.skeleton.thickness[edge] / 2);
  }

  /** Twigs far thinner than a pixel are thinned out, each whole, or as lines they would clot a bare crown. */
  showsLine(edge: number, pixelsAcross: number): boolean {
    const { order, key, end } = this.skeleton;
    if (pixelsAcross < (this.clothing[edge] ? FAINTEST.clothed : FAINTEST.any)) return false;
    return order[edge] > 1 || pixelsAcross > FAINTEST.all * random(key[end[edge] - 1], THINNING_SALT);
  }

  /** A line is a whole pixel wide however thin its twig, so the thinnest are made paler. */
  linePaint(edge: number, pixelsAcross: number): number {
    // Among leaves they take the leaves' colour, or they would turn the whole crown brown.
    if (this.clothing[edge] && pixelsAcross < 1)
      return brightened(leafPaint(this.clothing[edge], this.exposure[edge], 0.3), 0.8);
    const ambient = mix(0.2, mix(0.34, 0.26, Math.min(pixelsAcross, 1)), this.exposure[edge]);
    return paint(this.twigMaterial(edge), ambient, 0.3) | shadowBias(0.15);
  }
}

/** `size` is the leaf's length: what stands that close to it is its own shadow-casting rectangle. */
export const leafPaint = (material: number, exposure: number, size: number): number =>
  paint(material, mix(0.2, 0.47, exposure), mix(0.38, 0.52, exposure)) | shadowBias(2.5 * size);

/** `zone` runs from 0 around the veins to 1 at the margin. */
export const zoneShade = (zone: number): number => Math.round(FULL_SHADE * mix(1.15, 0.85, zone));

export const VEIN_SHADE = Math.round(FULL_SHADE * 1.35);
/** The twigs within a spray have the colour of its leaves. */
export const TWIG_SHADE = Math.round(FULL_SHADE * 0.55);
