// The files that a scene names. Jobs never touch a disk or a network: reading is handed in.

import { InputError } from '../../core/input-error.ts';
import { type BytesLike, bytesOf } from '../../formats/bytes.ts';
import { decodeElevation } from '../../formats/elevation/decode.ts';
import { beside } from '../../formats/file-names.ts';
import { decodeImage, type RgbaImage } from '../../formats/image.ts';
import { decodeSwc } from '../../formats/swc.ts';
import type { Elevation } from '../../models/relief/elevation.ts';
import type { Tracing } from '../../models/tree/tracing.ts';
import type { Assets, PlantedTree } from '../../scene/assets.ts';

/** Returns the bytes of a file, or throws. Node's `readFile` is one. */
export type ReadFile = (name: string) => BytesLike | Promise<BytesLike>;

/** The files of one opening, each read and decoded once, and what its user should be told of them. */
export class SceneFiles {
  /** Sentences on what was assumed, repaired or ignored. */
  readonly warnings = new Set<string>();
  /** All that is decoded so far. */
  readonly assets: {
    skeletons: Map<string, Tracing>;
    elevations: Map<string, Elevation>;
    images: Map<string, RgbaImage>;
    trees: Map<string, PlantedTree | undefined>;
  };
  /** For a file that a picture names, the picture. */
  readonly pictures = new Map<string, string>();
  /** The name of the file that `holder` calls `name`. On a disk, that depends on links. */
  readonly beside: (holder: string, name: string) => string;
  private readonly read: ReadFile;
  private readonly contents = new Map<string, Uint8Array>();

  /** What `known` holds is not read again, and stays the same objects. */
  constructor(read: ReadFile, known: Assets = {}, locate = beside) {
    this.beside = locate;
    this.read = read;
    this.assets = {
      skeletons: new Map(known.skeletons),
      elevations: new Map(known.elevations),
      images: new Map(known.images),
      trees: new Map(known.trees),
    };
  }

  /** The names of the files that have been read. */
  get names(): string[] {
    return [...this.contents.keys()];
  }

  bytes(name: string): Promise<Uint8Array> {
    return kept(this.contents, name, async () => {
      try {
        return bytesOf(await this.read(name), name);
      } catch (error) {
        const picture = this.pictures.get(name);
        throw picture === undefined ? error : missingFrom(picture, name, error, this);
      }
    });
  }

  skeleton(name: string): Promise<Tracing> {
    return kept(this.assets.skeletons, name, async () => decodeSwc(await this.bytes(name), name));
  }

  elevation(name: string): Promise<Elevation> {
    return kept(this.assets.elevations, name, async () => decodeElevation(await this.bytes(name), name));
  }

  image(name: string): Promise<RgbaImage> {
    return kept(this.assets.images, name, async () => decodeImage(await this.bytes(name), name));
  }
}

export async function kept<T>(cache: Map<string, T>, name: string, make: () => Promise<T>): Promise<T> {
  if (!cache.has(name)) cache.set(name, await make());
  return cache.get(name) as T;
}

/** A picture is passed on without its files, so its new owner must be told what it lacks. */
function missingFrom(picture: string, name: string, cause: unknown, files: SceneFiles): unknown {
  if (!(cause instanceof Error) || cause.name === 'AbortError') return cause;
  const bare = name.replace(/.*[/\\]/s, '');
  const remedy =
    name === files.beside(picture, bare) ? `Put ${bare} beside the picture, as ${name}.` : `Put a copy at ${name}.`;
  return new InputError(`${picture} was drawn from ${bare}, which is not inside it. ${remedy} (${cause.message})`, {
    cause,
  });
}
