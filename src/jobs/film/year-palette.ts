import { BuildCache } from '../../build/cache.ts';
import { shadingOf } from '../../build/colours.ts';
import { buildLand } from '../../build/landscape.ts';
import { MaterialList } from '../../build/material-list.ts';
import { materialsOfTree } from '../../build/tree.ts';
import { coloursOf } from '../../formats/palette/entry.ts';
import { rampsOfImage } from '../../models/palette/image.ts';
import type { Assets } from '../../scene/assets.ts';
import { merge } from '../../scene/merge.ts';
import type { Scene } from '../../scene/schema.ts';

/** The share of the palette that one of the forest's ramps claims, beside a stratum's. */
const WEIGHT = 0.45;

/** A landscape's own palette has only the tints of one day. This fixes one that serves its forest all the year. */
export function inYearPalette(scene: Scene, assets?: Assets): Scene {
  if (scene.palette.colours) return scene;
  const list = new MaterialList();
  const { ground, planting } = buildLand({ scene, assets, cache: new BuildCache(), materials: list });
  for (const source of planting.sources) {
    if ('section' in source) materialsOfTree(source.section, list, WEIGHT);
    else
      for (const { name, colours } of rampsOfImage(source.picture, 'picture').ramps) list.ramp(name, colours, WEIGHT);
  }
  const { palette, transparentIndex } = shadingOf(scene, ground.colour, list.ramps);
  return merge(scene, { palette: { colours: coloursOf(palette).filter((_, index) => index !== transparentIndex) } });
}
