import { treesOf } from '../../build/lineup.ts';
import { InputError } from '../../core/input-error.ts';
import type { RgbaImage } from '../../formats/image.ts';
import { embeddedScene } from '../../formats/png.ts';
import { extensionOf, figure } from '../../formats/text.ts';
import { hasPlainBackground } from '../../models/palette/image.ts';
import { coastOf } from '../../models/relief/coast.ts';
import type { Elevation } from '../../models/relief/elevation.ts';
import { isTreeSized, measureTracing, TALL, type Tracing } from '../../models/tree/tracing.ts';
import type { Assets, PlantedTree } from '../../scene/assets.ts';
import type { Scene } from '../../scene/schema.ts';
import type { TreeSection } from '../../scene/tree-params.ts';
import { kept, type SceneFiles } from './files.ts';
import { openScene } from './open.ts';

/** Reads the files that the scene's subject needs. They come one at a time, since the reader may be asking a person. */
export async function loadAssets(scene: Scene, files: SceneFiles): Promise<Assets> {
  const isLandscape = scene.subject === 'landscape';
  const assets = {
    trees: new Map<string, PlantedTree | undefined>(),
    skeletons: new Map(),
    elevations: new Map(),
    images: new Map(),
  };
  const warn = (name: string, warnings: (string | false | undefined)[]) => {
    for (const warning of warnings) if (warning) files.warnings.add(`${name}: ${warning}`);
  };

  const planted: { file?: string; flat?: boolean }[] = [...scene.forest.species, ...scene.forest.trees];
  for (const { file, flat } of isLandscape ? planted : []) {
    if (!file) continue;
    const isFlat = flat && extensionOf(file) === 'png';
    const tree = isFlat
      ? undefined
      : await kept(assets.trees, file, () => kept(files.assets.trees, file, () => plantedTree(file, files)));
    if (tree || assets.images.has(file)) continue;
    warn(file, imageWarnings(await kept(assets.images, file, () => files.image(file))));
  }
  const sections: TreeSection[] = isLandscape
    ? [...Object.values(scene.species ?? {}), ...[...assets.trees.values()].flatMap((tree) => tree?.section ?? [])]
    : treesOf(scene);
  for (const section of sections) {
    const { file } = section;
    if (file) warn(file, skeletonWarnings(await kept(assets.skeletons, file, () => files.skeleton(file)), section));
  }
  const { file } = scene.relief;
  if (isLandscape && file)
    warn(file, elevationWarnings(await kept(assets.elevations, file, () => files.elevation(file)), scene.relief));
  return assets;
}

/** The tree that a forest's file holds. A PNG that Ramure did not draw of one tree holds none, and stands as an image. */
async function plantedTree(name: string, files: SceneFiles): Promise<PlantedTree | undefined> {
  const isPicture = extensionOf(name) === 'png';
  if (isPicture && !embeddedScene(await files.bytes(name), name)) return undefined;
  const scene = await openScene(name, files);
  const [tree, another] = treesOf(scene);
  if (isPicture && (scene.subject !== 'tree' || another)) return undefined;
  if (scene.subject !== 'tree') throw new InputError(`${name}: a forest takes trees, and this scene is not one.`);
  return { section: another ? scene.tree : tree, seed: scene.seed };
}

const imageWarnings = (image: RgbaImage) => [
  !hasPlainBackground(image) &&
    'its background is neither transparent nor of one colour, so it is planted with the tree.',
];

function skeletonWarnings(tracing: Tracing, section: TreeSection) {
  const { up, isUpClear, unit, size, roots } = measureTracing(tracing, section);
  const isUpGuessed = section.up === 'auto' && !tracing.up;
  const isSizeFree = section.unit === 'auto' && section.height === undefined;
  const taken = `its ${figure(size)} units are taken to be ${figure(size * unit)} m. If not, set tree.unit or tree.height.`;
  return [
    isUpGuessed &&
      !isUpClear &&
      `its shape does not show which way is up, so ${up.toUpperCase()} is taken. If not, set tree.up.`,
    isUpGuessed && isUpClear && up === 'z' && 'it rises along Z, which is taken to be up. If not, set tree.up.',
    isSizeFree && tracing.unit === undefined && (unit !== 1 || size > TALL) && `it names no unit, so ${taken}`,
    isSizeFree &&
      tracing.unit !== undefined &&
      !tracing.isFromRamure &&
      !isTreeSized(size * unit) &&
      `the unit that it names is odd for a tree: ${taken}`,
    roots.length > 1 && `its ${figure(roots.length)} roots are drawn where they stand, and analysed as one tree.`,
  ];
}

const elevationWarnings = (elevation: Elevation, { sea }: Scene['relief']) => [
  ...(elevation.warnings ?? []),
  coastOf(elevation, sea).warning,
];
