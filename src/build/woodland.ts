// The trees of a landscape, as both renderers take them: meshes for the near ones, images for the rest (§8.3).

import type { Box } from '../core/box.ts';
import { clamp } from '../core/elementary.ts';
import type { Part } from '../core/parts.ts';
import { bytesIn } from '../core/parts.ts';
import type { RgbaImage } from '../formats/image.ts';
import { evenDetail } from '../geometry/detail.ts';
import type { Geometry } from '../geometry/geometry.ts';
import type { TreeMaterials } from '../geometry/look.ts';
import { withOwnFrames } from '../geometry/organs.ts';
import type { Tree } from '../geometry/tree.ts';
import { meshTree } from '../geometry/tree.ts';
import { withCrownShade } from '../models/leaf/crown-shade.ts';
import { CALM } from '../models/leaf/gusts.ts';
import { flexOf } from '../models/leaf/wind.ts';
import { rampsOfImage } from '../models/palette/image.ts';
import type { Tracing } from '../models/tree/tracing.ts';
import { merge } from '../scene/merge.ts';
import type { TreeSection } from '../scene/tree-params.ts';
import { viewOf } from '../scene/view.ts';
import { cameraProjection, type Framing } from '../world/camera.ts';
import { InstancePlanner } from '../world/instance-plan.ts';
import type { Instances, Prototype, Scenery } from '../world/scenery.ts';
import { countTexels, MAX_TEXELS, packAtlas, requireFewTexels } from './atlas.ts';
import { gather } from './cache.ts';
import type { BuildContext, Subject } from './subject.ts';
import { windIn } from './sway.ts';
import { boxOfTree, leafRoom, materialsOfTree, treeOf } from './tree.ts';
import { drawTreeImages, pictureAsImages, type Views } from './tree-images.ts';

interface GrownSource {
  section: TreeSection;
  seed: number;
  /** A young tree's images are only this share of the usual size. */
  share?: number;
}

/** One tree that stands many times in a forest: grown from a seed, or a picture `height` metres high. */
export type ModelSource = GrownSource | { picture: RgbaImage; height: number };

/** A tree's meshes are made for these sizes in pixels, and each serves until the tree looks MOST_ENLARGED times that. */
const MESH_SIZES = [32, 64, 128, 256, 512, 1024, 2048];
const MOST_ENLARGED = 1.4;
const IMAGE_GRAIN = 5;
/** The memory that the meshes of a forest's models share equally. */
export const MESH_BYTES = 400e6;
/** A grown tree is small while it takes less than this share of what its meshes may. */
const SMALL_TREE = 1 / 8;
/** The share of the palette that a forest's ramp claims, beside a stratum's. */
const WEIGHT = 0.6;
/** A tree's images from many directions take at most about this many times the square of their size, in texels. */
const MANY_VIEWS_AREA = 48;

/** The prototypes have the levels of detail that the scene's own view calls for. Any other view makes do with those, or with images. */
export function buildWoodland(
  context: BuildContext,
  sources: ModelSource[],
  instances: Part<Instances>,
  framing: Framing,
): Scenery & Pick<Subject, 'wind'> {
  const { scene, cache, onProgress } = context;
  const views = viewsFor(context, sources);
  let texels = 0;
  const models = sources.map((source, i) => {
    onProgress?.('Drawing trees', i / sources.length);
    const model =
      'section' in source
        ? grownTree(context, source, views, MESH_BYTES / sources.length)
        : picturedTree(context, source);
    texels += countTexels(model.images.images);
    requireFewTexels(texels);
    return model;
  });
  const extents = models.map(({ extent }) => extent);
  const largest = new InstancePlanner().largestInView(extents, instances, cameraProjection(framing, viewOf(scene)));
  return {
    prototypes: models.map(({ extent, levelsFor }, i) => ({ ...extent, levels: levelsFor(largest[i]) })),
    instances,
    wind: windIn(cache, instances, models, largest),
    images: cache.part(
      packAtlas,
      models.map(({ images }) => images),
    ),
  };
}

/** Trees are drawn from fewer directions if the atlas might not hold many. */
function viewsFor({ scene: { forest } }: BuildContext, sources: ModelSource[]): Views {
  if (forest.images === 'single') return 'single';
  const shares = sources.map((source) => ('share' in source && source.share) || 1);
  const texels =
    shares.reduce((sum, share) => sum + share * share, 0) * MANY_VIEWS_AREA * forest.imageSize * forest.imageSize;
  return texels <= MAX_TEXELS ? 'many' : 'few';
}

/** A tree of a forest, with the one file that it may need. */
interface Specimen {
  section: TreeSection;
  seed: number;
  tracing?: Tracing;
}

/**
 * Only meshes and images are kept, and no more than `bytes` of meshes. The skeleton and its leaves are grown again when
 * a stage needs them, so a forest holds one large tree at a time.
 */
function grownTree(
  { cache, scene, materials, assets }: BuildContext,
  source: GrownSource,
  views: Views,
  bytes: number,
) {
  const { imageSize, directAbove } = scene.forest;
  // As a part it stands in a stage's key by its id, which is much shorter than its settings.
  const specimen = cache.part(gather<Specimen>, {
    seed: source.seed,
    // It is meshed and drawn in calm air.
    section: merge(source.section, { foliage: { wind: CALM } }),
    tracing: assets?.skeletons?.get(source.section.file ?? ''),
  });
  const { box, tints } = cache.run(outlineOf, specimen);
  const own = materialsOfTree(source.section, materials, WEIGHT, tints);

  /** The coarser levels come too, for farther trees. A tree that is only ever an image in this view has none. */
  const levelsFor = (largest: number) => {
    const levels: Prototype['levels'] = [];
    const meshAt = cache.levels(meshWithin, specimen, own, box);
    let room = bytes;
    for (const pixels of MESH_SIZES) {
      if (largest <= (levels.at(-1)?.pixels ?? 0)) break;
      const geometry = meshAt({ pixels, room });
      if (!('mesh' in geometry)) break;
      room -= bytesIn(geometry);
      levels.push({ pixels: MOST_ENLARGED * pixels, geometry });
    }
    grown.delete(specimen);
    return levels;
  };
  const images = cache.part(
    imagesOf,
    specimen,
    own,
    materials.materials,
    box,
    Math.ceil(imageSize * (source.share ?? 1)),
    views,
  );
  // A small tree is kept at hand for its levels, which must wait until every tree's size is known.
  if (bytesIn(grown.get(specimen)) > SMALL_TREE * bytes) grown.delete(specimen);
  return {
    extent: { ...extentOf(box.max[1], sizeOf(box)), imageUpTo: directAbove },
    images,
    wind: source.section.foliage.wind,
    flex: () => cache.part(flexOfSpecimen, specimen),
    levelsFor,
  };
}

function picturedTree(
  { scene, cache, materials }: BuildContext,
  { picture, height }: { picture: RgbaImage; height: number },
) {
  const fitted = cache.run(rampsOfImage, picture, 'picture');
  const own = fitted.ramps.map(({ name, colours }) => materials.solid(materials.ramp(name, colours, WEIGHT)));
  const size = height * Math.max(1, picture.width / picture.height);
  return {
    extent: { ...extentOf(height, size), imageUpTo: Infinity },
    images: cache.part(pictureAsImages, picture, fitted, own, height),
    wind: scene.wind ?? CALM,
    levelsFor: () => [],
  };
}

const sizeOf = ({ min, max }: Box): number => Math.max(max[1], max[0] - min[0], max[2] - min[2]);

const extentOf = (height: number, size: number) => ({ size, middle: height / 2, radius: 0.75 * size });

/** Stages that run one after another ask for the same specimen, which is grown once for them all. */
const grown = new WeakMap<Specimen, Tree>();

function grow(specimen: Specimen): Tree {
  const { section, seed, tracing } = specimen;
  const known = grown.get(specimen);
  if (known) return known;
  const tree = treeOf(section, seed, { skeletons: new Map(tracing && [[section.file ?? '', tracing]]) });
  const shaded = { ...tree, foliage: withCrownShade(tree.foliage) };
  grown.set(specimen, shaded);
  return shaded;
}

function outlineOf(specimen: Specimen) {
  const { skeleton, foliage } = grow(specimen);
  return { box: boxOfTree(skeleton, leafRoom(specimen.section)), tints: Uint8Array.from(new Set(foliage.tint)) };
}

const flexOfSpecimen = (specimen: Specimen) => flexOf(grow(specimen).skeleton);

/** In pixels. A splat still shows small leaves when it is enlarged, so sprays can be thinned out sooner than single leaves. */
const grainOf = ({ section }: Specimen, pixels: number): number =>
  clamp(pixels / 40, IMAGE_GRAIN, section.foliage.spray > 1 ? 14 : IMAGE_GRAIN);

/** A mesh that takes more than `room` bytes is dropped, and only that fact is kept. */
function meshWithin(
  specimen: Specimen,
  own: TreeMaterials,
  box: Box,
  { pixels, room }: { pixels: number; room: number },
): Geometry | { isTooLarge: true } {
  // Among other trees, a large one does with less detail than a lone one. A small one must match its images.
  const share = pixels < 400 ? 1 : 0.75;
  const { organs, ...rest } = meshTree(grow(specimen), own, {
    ...evenDetail((share * pixels) / sizeOf(box), share * grainOf(specimen, pixels)),
    footing: true,
    headroom: pixels < 1000 ? 3 : Infinity,
  });
  const geometry = { ...rest, organs: organs && withOwnFrames(organs) };
  return bytesIn(geometry) <= room ? geometry : { isTooLarge: true };
}

function imagesOf(specimen: Specimen, own: TreeMaterials, materials: number[], box: Box, pixels: number, views: Views) {
  const geometry = meshTree(grow(specimen), own, evenDetail(pixels / sizeOf(box), IMAGE_GRAIN));
  return drawTreeImages(geometry, materials, box, pixels / sizeOf(box), views);
}
