import type { RgbaImage } from '../formats/image.ts';
import { InputError } from '../params/input-error.ts';
import type { Elevation } from '../relief/elevation.ts';
import type { Tracing } from '../tree/tracing.ts';
import type { TreeSection } from './tree-params.ts';

/** The files that a scene names, already read, each under its name as the scene spells it. */
export interface Assets {
  skeletons?: ReadonlyMap<string, Tracing>;
  elevations?: ReadonlyMap<string, Elevation>;
  /** For a forest: images of trees, and the trees of other scene files. */
  images?: ReadonlyMap<string, RgbaImage>;
  trees?: ReadonlyMap<string, TreeSection>;
}

export function assetNamed<T>(assets: ReadonlyMap<string, T> | undefined, name: string): T {
  const asset = assets?.get(name);
  if (asset === undefined)
    throw new InputError(`The scene needs the file ${JSON.stringify(name)}, which has not been opened.`);
  return asset;
}
