import { coloursOf } from '../formats/palette/entry.ts';
import { rampsOfImage } from '../palette/image.ts';
import type { Assets } from '../scene/assets.ts';
import { shadingOf } from '../scene/colours.ts';
import { buildLand } from '../scene/landscape.ts';
import { Memo } from '../scene/memo.ts';
import { merge } from '../scene/merge.ts';
import type { Scene } from '../scene/schema.ts';
import { RampList } from '../scene/subject.ts';
import { rampsOfTree } from '../scene/tree.ts';

/** The share of the palette that one of the forest's ramps claims, beside a stratum's. */
const WEIGHT = 0.45;

/** A landscape's own palette has only the tints of one day. This fixes one that serves its forest all the year. */
export function inYearPalette(scene: Scene, assets?: Assets): Scene {
  if (scene.palette.colours) return scene;
  const list = new RampList();
  const { subject, planting } = buildLand({ scene, assets, memo: new Memo(), ramps: list });
  for (const source of planting.sources) {
    if ('section' in source) rampsOfTree(source.section, list, WEIGHT);
    else for (const { name, colours } of rampsOfImage(source.picture, 'picture').ramps) list.add(name, colours, WEIGHT);
  }
  const { palette, transparentIndex } = shadingOf(scene, subject.ground?.colour ?? scene.ground.colour, list.ramps);
  return merge(scene, { palette: { colours: coloursOf(palette).filter((_, index) => index !== transparentIndex) } });
}
