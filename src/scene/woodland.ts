// The trees of a landscape, as both renderers take them: meshes for the near ones, images for the rest (§8.3).
import type { RgbaImage } from '../formats/image.ts';
import { evenDetail } from '../mesh/detail.ts';
import { bytesOf, type Mesh } from '../mesh/mesh.ts';
import { meshTree } from '../mesh/tree.ts';
import { rampsOfImage } from '../palette/image.ts';
import type { Forest, TreeImages, TreeModel } from '../world/forest.ts';
import { packAtlas, requireFewRows, rowsOf } from './atlas.ts';
import { once } from './memo.ts';
import type { Workshop } from './subject.ts';
import { boxOfTree, rampsOfTree, treeOf } from './tree.ts';
import { drawTreeImages, type ModelImages, pictureAsImages } from './tree-images.ts';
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

/** `trees` and `modelOf` are as in `Forest`, and must stay the same objects while the trees stay where they are. */
export function buildWoodland(
  workshop: Workshop,
  sources: ModelSource[],
  trees: Float32Array,
  modelOf: Uint16Array,
): { forest: Forest; treeImages: TreeImages } {
  const { memo, scene, onProgress } = workshop;
  let rows = 0;
  const built = sources.map((source, i) => {
    onProgress?.('Drawing trees', i / sources.length);
    const one =
      'section' in source
        ? grownModel(workshop, source, `model ${i}`, MESH_BYTES / sources.length)
        : pictureModel(workshop, source.picture, source.height, `model ${i}`);
    rows += rowsOf(one.images);
    requireFewRows(rows);
    return one;
  });
  const models = built.map(({ model }) => model);
  const images = built.map((one) => one.images);
  const { directAbove } = scene.forest;
  return {
    forest: memo.keep('forest', directAbove, [trees, modelOf, ...models], () => ({
      trees,
      modelOf,
      models,
      directAbove,
    })),
    treeImages: memo.keep('atlas', null, images, () => packAtlas(images)),
  };
}

interface BuiltModel {
  model: TreeModel;
  images: ModelImages;
}

/**
 * Only meshes and images are kept, and no more than `bytes` of meshes. The skeleton and its leaves are grown again when
 * a stage needs them, so a forest holds one tree at a time however large its trees are.
 */
function grownModel(
  { memo, scene, ramps, assets }: Workshop,
  { section, seed }: Extract<ModelSource, { seed: number }>,
  name: string,
  bytes: number,
): BuiltModel {
  const { images: kind, imageSize, directAbove } = scene.forest;
  const { sun, shadows } = scene;
  const tree = once(() => treeOf(section, seed, assets));
  const file = section.file && assets?.skeletons?.get(section.file);
  const outline = memo.keep(`${name} outline`, [section, seed], [file], () => ({
    box: boxOfTree(tree().skeleton, section),
    tints: Uint8Array.from(new Set(tree().foliage.tint)),
  }));
  const { box, tints } = outline;
  const treeRamps = rampsOfTree(section, ramps, WEIGHT, tints);
  const height = box.max[1];
  const size = Math.max(height, box.max[0] - box.min[0], box.max[2] - box.min[2]);
  const meshAt = (pixels: number) =>
    meshTree(tree(), treeRamps, evenDetail(pixels / size, pixels < 400 ? 5 : undefined));

  const model = memo.keep(`${name} meshes`, [treeRamps, directAbove, bytes], [outline], () => ({
    height,
    size,
    meshes: levelsWithin(bytes, directAbove, meshAt),
  }));
  // Keeping the images' mesh saves making it again whenever the sun moves.
  const imageMesh = once(() => meshAt(imageSize));
  const kept = memo.keep(`${name} image mesh`, [treeRamps, imageSize, bytes], [outline], () =>
    bytesOf(imageMesh()) <= bytes ? imageMesh() : undefined,
  );
  const images = memo.keep(`${name} images`, [treeRamps, imageSize, sun, shadows.cast, kind], [outline], () =>
    drawTreeImages(kept ?? imageMesh(), box, imageSize / size, sun, {
      several: kind === 'several',
      shadows: shadows.cast,
    }),
  );
  return { model, images };
}

/** A tree's meshes from coarse to fine, for as long as they fit in so many bytes. */
function levelsWithin(bytes: number, directAbove: number, meshAt: (pixels: number) => Mesh): TreeModel['meshes'] {
  const levels: TreeModel['meshes'] = [];
  let left = bytes;
  for (const pixels of new Set(MESH_SIZES.map((times) => Math.min(times * directAbove, FINEST_MESH)))) {
    const mesh = meshAt(pixels / 1.3);
    left -= bytesOf(mesh);
    if (left < 0) break;
    levels.push({ pixels, mesh });
  }
  return levels;
}

function pictureModel({ memo, ramps }: Workshop, picture: RgbaImage, height: number, name: string): BuiltModel {
  const fitted = memo.keep(`${name} colours`, null, [picture], () => rampsOfImage(picture, 'picture'));
  const numbers = fitted.ramps.map((ramp) => ramps.add(ramp.name, ramp.colours, WEIGHT));
  return memo.keep(name, [numbers, height], [fitted], () => ({
    model: { height, size: height * Math.max(1, picture.width / picture.height), meshes: [] },
    images: pictureAsImages(picture, fitted, numbers, height),
  }));
}
