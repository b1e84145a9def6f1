// Imports and exports: the jobs that the command line runs, with a file's bytes in place of its path.
import { expose } from 'comlink';
import { zipSync } from 'fflate';
import { requireAtMost } from '../../core/input-error.ts';
import { encodePng, withEmbeddedScene } from '../../formats/png.ts';
import { counted } from '../../formats/text.ts';
import { EXPORTS, type ExportFormat, type ExportOptions, exportScene } from '../../jobs/export/export.ts';
import { Animation, type AnimationOptions, drawGif } from '../../jobs/film/animate.ts';
import type { SpriteOptions } from '../../jobs/sprites/params.ts';
import { drawSprites } from '../../jobs/sprites/sprites.ts';
import type { Assets } from '../../scene/assets.ts';
import type { Scene } from '../../scene/schema.ts';
import type { Frame } from '../../world/frame.ts';
import { reading } from './reading.ts';

export type OnProgress = (done: number, total: number) => void;

export interface Download {
  bytes: Uint8Array<ArrayBuffer>;
  extension: string;
  summary: string;
}

const MAX_ZIPPED_PIXELS = 2_000_000_000;

const tasks = {
  ...reading,

  picture(frame: Frame, scene: Scene): Download {
    const summary = `${frame.width}×${frame.height}, indexed, with the scene inside`;
    return { bytes: encodePng(frame, scene), extension: 'png', summary };
  },

  async screenshot(png: Blob, scene: Scene): Promise<Download> {
    const bytes = withEmbeddedScene(new Uint8Array(await png.arrayBuffer()), scene);
    return { bytes, extension: 'png', summary: 'in true colour, with the scene inside' };
  },

  async export(scene: Scene, format: ExportFormat, options: ExportOptions): Promise<Download> {
    return { ...(await exportScene(scene, format, options)), extension: EXPORTS[format].extension };
  },

  gif(scene: Scene, options: AnimationOptions, onProgress: OnProgress): Download {
    const film = new Animation(scene, options);
    return { bytes: drawGif(film, onProgress), extension: 'gif', summary: counted(film.length, 'frame') };
  },

  frames(scene: Scene, options: AnimationOptions, onProgress: OnProgress): Download {
    const film = new Animation(scene, options);
    const pixels = film.length * scene.display.width * scene.display.height;
    requireAtMost(MAX_ZIPPED_PIXELS, pixels, 'pixels in one archive', 'Use the command `ramure animate`.');
    const files = Array.from({ length: film.length }, (_, index) => {
      onProgress(index, film.length);
      return [`${String(index).padStart(5, '0')}.png`, encodePng(film.draw(index), film.sceneAt(index))];
    });
    return zipped(Object.fromEntries(files), counted(film.length, 'frame'));
  },

  sprites(scene: Scene, options: SpriteOptions & { name: string }, assets: Assets, onProgress: OnProgress): Download {
    const { sheet, shadows, atlas } = drawSprites(scene, options, { assets, onProgress });
    const files = {
      [`${options.name}.png`]: encodePng(sheet, scene),
      [`${options.name}.json`]: new TextEncoder().encode(JSON.stringify(atlas, null, 2)),
      ...(shadows && { [`${options.name}-shadow.png`]: encodePng(shadows, scene) }),
    };
    return zipped(files, `a ${sheet.width}×${sheet.height} sheet and its atlas`);
  },
};

/** PNGs are compressed already. */
const zipped = (files: Record<string, Uint8Array>, summary: string): Download => ({
  bytes: zipSync(files, { level: 0 }),
  extension: 'zip',
  summary,
});

export type Tasks = typeof tasks;
expose(tasks);
