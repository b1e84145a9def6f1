// Imports and exports: the jobs that the command line runs, with a file's bytes in place of its path.
import { expose } from 'comlink';
import { zipSync } from 'fflate';
import { requireAtMost } from '../../core/input-error.ts';
import { encodePng, withEmbeddedScene } from '../../formats/png.ts';
import { counted, figure } from '../../formats/text.ts';
import { EXPORTS, type ExportFormat, type ExportOptions, exportScene } from '../../jobs/export/export.ts';
import { Animation, type AnimationOptions, drawGif } from '../../jobs/film/animate.ts';
import { drawLayers } from '../../jobs/layers.ts';
import { companionsOf } from '../../jobs/sprites/files.ts';
import type { SpriteOptions } from '../../jobs/sprites/params.ts';
import { drawSprites } from '../../jobs/sprites/sprites.ts';
import type { NamedScene } from '../../jobs/sprites/variants.ts';
import type { Assets } from '../../scene/assets.ts';
import { resolveScene } from '../../scene/resolve.ts';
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

  /** `stem` names the files of an export that has several. */
  async export(scene: Scene, format: ExportFormat, options: ExportOptions, stem: string): Promise<Download> {
    const { bytes, summary, beside } = await exportScene(scene, format, options);
    const { extension } = EXPORTS[format];
    return beside
      ? zipped(named(stem, { [`.${extension}`]: bytes, ...beside }), summary)
      : { bytes, summary, extension };
  },

  layers(scene: Scene, count: number, assets: Assets, stem: string): Download {
    const layers = drawLayers(scene, count, assets);
    const files = Object.fromEntries(layers.map((layer, at) => [`-${at + 1}.png`, encodePng(layer, scene)]));
    const distances = layers.slice(1).map(({ distance }) => figure(Math.round(distance)));
    return zipped(named(stem, files), `the sky, then layers about ${distances.join('; ')} m away`);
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

  /** `presets` go on the same sheet, in the scene's palette and light. */
  sprites(
    own: NamedScene,
    presets: string[],
    options: SpriteOptions & { name: string },
    onProgress: OnProgress,
  ): Download {
    const { palette, sun, weather } = own.scene;
    const others = presets.map((name) => ({ name, scene: resolveScene({ extends: name, palette, sun, weather }) }));
    const drawn = drawSprites([own, ...others], options, onProgress);
    const encode = (frame: Frame) => encodePng(frame, own.scene);
    const files = named(options.name, { '.png': encode(drawn.sheet), ...companionsOf(drawn, encode) });
    return zipped(files, `a ${drawn.sheet.width}×${drawn.sheet.height} sheet and its atlas`);
  },
};

const named = (stem: string, byEnding: Record<string, Uint8Array>) =>
  Object.fromEntries(Object.entries(byEnding).map(([ending, bytes]) => [stem + ending, bytes]));

/** PNGs are compressed already. */
const zipped = (files: Record<string, Uint8Array>, summary: string): Download => ({
  bytes: zipSync(files, { level: 0 }),
  extension: 'zip',
  summary,
});

export type Tasks = typeof tasks;
expose(tasks);
