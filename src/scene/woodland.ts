// The trees of a landscape, as both renderers take them: meshes for the near ones, images for the rest (§8.3).

import type { RgbaImage } from '../formats/image.ts';
import type { Part } from '../math/parts.ts';
import { bytesIn } from '../math/parts.ts';
import { evenDetail } from '../mesh/detail.ts';
import type { Geometry } from '../mesh/geometry.ts';
import type { TreeMaterials } from '../mesh/look.ts';
import type { Tree } from '../mesh/tree.ts';
import { meshTree } from '../mesh/tree.ts';
import { rampsOfImage } from '../palette/image.ts';
import type { Tracing } from '../tree/tracing.ts';
import type { Instances, Prototype, Scenery } from '../world/scenery.ts';
import { packAtlas, requireFewRows, rowsOf } from './atlas.ts';
import type { Workshop } from './subject.ts';
import { boxOfTree, leafRoom, materialsOfTree, treeOf } from './tree.ts';
import { drawTreeImages, pictureAsImages } from './tree-images.ts';
import type { TreeSection } from './tree-params.ts';

/** One tree that stands many times in a forest: grown from a seed, or a picture `height` metres high. */
export type ModelSource = { section: TreeSection; seed: number } | { picture: RgbaImage; height: number };

/** A tree's meshes are made for these multiples of the size from which it is drawn directly. */
const MESH_SIZES = [1.5, 3.5, 8];
/** In pixels. */
const FINEST_MESH = 2048;
/** The memory that the meshes of a forest's models share equally. */
export const MESH_BYTES = 400e6;
/** The share of the palette that a forest's ramp claims, beside a stratum's. */
const WEIGHT = 0.6;

export function buildWoodland(workshop: Workshop, sources: ModelSource[], instances: Part<Instances>): Scenery {
  const { cache, onProgress } = workshop;
  let rows = 0;
  const built = sources.map((source, i) => {
    onProgress?.('Drawing trees', i / sources.length);
    const one =
      'section' in source ? grownTree(workshop, source, MESH_BYTES / sources.length) : picturedTree(workshop, source);
    rows += rowsOf(one.images);
    requireFewRows(rows);
    return one;
  });
  const images = cache.part(
    packAtlas,
    built.map((one) => one.images),
  );
  return { prototypes: built.map(({ prototype }) => prototype), instances, images };
}

/** A tree of a forest, with the one file that it may need. */
interface Specimen {
  section: TreeSection;
  seed: number;
  tracing?: Tracing;
}

/**
 * Only meshes and images are kept, and no more than `bytes` of meshes. The skeleton and its leaves are grown again when
 * a stage needs them, so a forest holds one tree at a time however large its trees are.
 */
function grownTree({ cache, scene, materials, assets }: Workshop, source: Specimen, bytes: number) {
  const { images: kind, imageSize, directAbove } = scene.forest;
  const specimen = { ...source, tracing: assets?.skeletons?.get(source.section.file ?? '') };
  const { box, tints } = cache.run(outlineOf, specimen);
  const own = materialsOfTree(source.section, materials, WEIGHT, tints);
  const size = Math.max(box.max[1], box.max[0] - box.min[0], box.max[2] - box.min[2]);
  const levelAt = (pixels: number) => cache.part(meshSpecimen, specimen, own, size, pixels);

  const levels: Prototype['levels'] = [];
  let left = bytes;
  for (const pixels of new Set(MESH_SIZES.map((times) => Math.min(times * directAbove, FINEST_MESH)))) {
    const geometry = levelAt(pixels / 1.3);
    left -= bytesIn(geometry);
    if (left < 0) break;
    levels.push({ pixels, geometry });
  }
  const settings = { several: kind === 'several', shadows: scene.shadows.cast };
  return {
    prototype: { ...extentOf(box.max[1], size), levels, imageUpTo: directAbove },
    images: cache.part(
      drawTreeImages,
      levelAt(imageSize),
      materials.materials,
      box,
      imageSize / size,
      scene.sun,
      settings,
    ),
  };
}

function picturedTree({ cache, materials }: Workshop, { picture, height }: { picture: RgbaImage; height: number }) {
  const fitted = cache.run(rampsOfImage, picture, 'picture');
  const ramps = fitted.ramps.map((ramp) => materials.ramp(ramp.name, ramp.colours, WEIGHT));
  const size = height * Math.max(1, picture.width / picture.height);
  return {
    prototype: { ...extentOf(height, size), levels: [], imageUpTo: 0 },
    images: cache.part(pictureAsImages, picture, fitted, ramps, height),
  };
}

const extentOf = (height: number, size: number) => ({ size, middle: height / 2, radius: 0.75 * size });

/** The stages of one build ask for the same specimen, which is grown once and freed along with that object. */
const grown = new WeakMap<Specimen, Tree>();

function grow(specimen: Specimen): Tree {
  const { section, seed, tracing } = specimen;
  const tree =
    grown.get(specimen) ?? treeOf(section, seed, { skeletons: new Map(tracing && [[section.file ?? '', tracing]]) });
  grown.set(specimen, tree);
  return tree;
}

function outlineOf(specimen: Specimen) {
  const { skeleton, foliage } = grow(specimen);
  return { box: boxOfTree(skeleton, leafRoom(specimen.section)), tints: Uint8Array.from(new Set(foliage.tint)) };
}

/** For a picture in which the tree, `size` metres across, covers so many pixels. */
const meshSpecimen = (specimen: Specimen, materials: TreeMaterials, size: number, pixels: number): Geometry =>
  meshTree(grow(specimen), materials, evenDetail(pixels / size, pixels < 400 ? 5 : undefined));
