// The worker's side of opening files. Every call into the jobs' readers is here.
import { unzipSync } from 'fflate';
import { InputError, requireAtMost } from '../../core/input-error.ts';
import { PALETTE_EXTENSIONS, SCENE_EXTENSIONS } from '../../formats/extensions.ts';
import { decodePalette } from '../../formats/palette/decode.ts';
import { embeddedScene } from '../../formats/png.ts';
import { extensionOf } from '../../formats/text.ts';
import { loadAssets } from '../../jobs/open/assets.ts';
import { SceneFiles } from '../../jobs/open/files.ts';
import { openScene } from '../../jobs/open/open.ts';
import type { Assets } from '../../scene/assets.ts';
import type { Scene } from '../../scene/schema.ts';
import { bareName } from './names.ts';

export type FindFile = (name: string) => Promise<Blob>;

/** Files that came together: the one to open, a palette to draw it in, and all of them, for it to name. */
export interface Sorted {
  main?: File;
  /** Whether `main` holds a whole scene, and not only a skeleton or a terrain. */
  isScene: boolean;
  palette?: File;
  hasAtlas: boolean;
  files: File[];
}

const MAX_FILE_BYTES = 600_000_000;
const isJson = (extension: string): boolean => extension.startsWith('json');
const SUBJECTS = SCENE_EXTENSIONS.filter((extension) => !isJson(extension));
const KINDS = [...SCENE_EXTENSIONS, ...PALETTE_EXTENSIONS, 'zip'];

export const reading = {
  /** A scene comes before a bare skeleton or terrain, and one that names another comes before that one. */
  async sort(given: File[]): Promise<Sorted> {
    const files = (await Promise.all(given.map(unpacked))).flat();
    const texts = await Promise.all(files.map(sceneTextIn));
    const isNamed = ({ name }: File, place: number) =>
      texts.some((text, other) => other !== place && text?.includes(`${bareName(name)}"`));
    const scenes = files.filter((_, place) => texts[place] !== undefined);
    const scene = scenes.find((file) => !isNamed(file, files.indexOf(file))) ?? scenes.at(0);
    const firstOf = (kinds: string[]) =>
      kinds.flatMap((kind) => files.filter(({ name }) => extensionOf(name) === kind)).at(0);
    const [main, palette] = [scene ?? firstOf(SUBJECTS), firstOf(PALETTE_EXTENSIONS)];
    const hasAtlas = files.some(({ name }, place) => isJson(extensionOf(name)) && texts[place] === undefined);
    if (main || palette) return { main, isScene: scene !== undefined, palette, hasAtlas, files };
    const [{ name }] = given;
    if (extensionOf(name) === 'zip') throw new InputError(`${name}: there is no scene in this archive.`);
    if (hasAtlas) throw new InputError(`${name} is a sprite sheet's atlas. Its scene is in the sheet's PNG.`);
    throw new InputError(`${name}: expected a file ending in .${KINDS.join(', .')}.`);
  },

  /** What `known` holds is not read again. */
  async open(name: string, find: FindFile, known?: Assets) {
    const files = new SceneFiles(readerOf(find), known);
    const scene = await openScene(name, files);
    return { scene, assets: await loadAssets(scene, files), warnings: [...files.warnings] };
  },

  assets: (scene: Scene, find: FindFile) => loadAssets(scene, new SceneFiles(readerOf(find))),

  palette: async (file: File) => decodePalette(await bytesOf(file, file.name), file.name),
};

const readerOf = (find: FindFile) => async (name: string) => bytesOf(await find(name), name);

async function bytesOf(file: Blob, name: string): Promise<Uint8Array> {
  requireAtMost(MAX_FILE_BYTES, file.size, `bytes in ${name}`, 'Use a smaller file.');
  return new Uint8Array(await file.arrayBuffer());
}

/** Sprite sheets and numbered frames are saved as archives. */
async function unpacked(file: File): Promise<File[]> {
  if (extensionOf(file.name) !== 'zip') return [file];
  const archive = await bytesOf(file, file.name);
  let size = 0;
  try {
    const entries = unzipSync(archive, {
      filter({ name, originalSize }) {
        size += originalSize;
        requireAtMost(MAX_FILE_BYTES, size, `bytes in ${file.name}`, 'Unpack it, and open the files that you need.');
        // macOS adds a hidden twin of each file.
        return KINDS.includes(extensionOf(name)) && !bareName(name).startsWith('.');
      },
    });
    return Object.entries(entries).map(([name, bytes]) => new File([bytes as Uint8Array<ArrayBuffer>], name));
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${file.name}: this archive is damaged.`);
  }
}

/** The text of the scene that a file holds, spelt as names are matched. A sprite sheet's atlas holds none. */
async function sceneTextIn(file: File): Promise<string | undefined> {
  const kind = extensionOf(file.name);
  if (kind !== 'png' && !isJson(kind)) return undefined;
  const bytes = await bytesOf(file, file.name);
  const own = kind === 'png' ? embeddedScene(bytes, file.name) : bytes;
  const text = own && new TextDecoder().decode(own).normalize().toLowerCase();
  return text !== undefined && /"app":\s*"ramure"/.test(text) ? undefined : text;
}
