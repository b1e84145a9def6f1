import { InputError } from '../core/input-error.ts';
import type { RgbaImage } from '../formats/image.ts';
import type { Elevation } from '../models/relief/elevation.ts';
import type { Tracing } from '../models/tree/tracing.ts';
import type { TreeSection } from './tree-params.ts';

/** The very tree that a scene file or a picture shows. */
export interface PlantedTree {
  section: TreeSection;
  seed: number;
}

/** The files that a scene names, already read, each under its name as the scene spells it. */
export interface Assets {
  skeletons?: ReadonlyMap<string, Tracing>;
  elevations?: ReadonlyMap<string, Elevation>;
  /** For a forest: images of trees, and the trees of other files. A PNG that holds no tree has `undefined`. */
  images?: ReadonlyMap<string, RgbaImage>;
  trees?: ReadonlyMap<string, PlantedTree | undefined>;
}

export function assetNamed<T>(assets: ReadonlyMap<string, T | undefined> | undefined, name: string): T {
  const asset = assets?.get(name);
  if (asset === undefined)
    throw new InputError(`The scene needs the file ${JSON.stringify(name)}, which has not been opened.`);
  return asset;
}
