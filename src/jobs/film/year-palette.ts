import { BuildCache } from '../../build/cache.ts';
import { shadingOf } from '../../build/colours.ts';
import { hasCover, materialsOfCover } from '../../build/cover.ts';
import { buildLand } from '../../build/landscape.ts';
import { treesOf } from '../../build/lineup.ts';
import { MaterialList } from '../../build/material-list.ts';
import { groundInSeason } from '../../build/soils.ts';
import { materialsOfTree } from '../../build/tree.ts';
import { coloursOf } from '../../formats/palette/entry.ts';
import { rampsOfImage } from '../../models/palette/image.ts';
import type { Assets } from '../../scene/assets.ts';
import { merge } from '../../scene/merge.ts';
import type { Scene } from '../../scene/schema.ts';

/** The share of the palette that one of the forest's ramps claims, beside a stratum's. */
const WEIGHT = 0.45;

/** A scene's own palette may have only the tints of one day. This fixes one that serves all the year. */
export function inYearPalette(scene: Scene, assets?: Assets): Scene {
  if (scene.palette.colours) return scene;
  const list = new MaterialList();
  const isLandscape = scene.subject === 'landscape';
  const summer = { ...scene, season: undefined };
  const land = isLandscape ? buildLand({ scene: summer, assets, cache: new BuildCache(), materials: list }) : undefined;
  for (const source of land?.planting.sources ?? treesOf(scene).map((section) => ({ section }))) {
    if ('section' in source) materialsOfTree(source.section, list, WEIGHT);
    else
      for (const { name, colours } of rampsOfImage(source.picture, 'picture').ramps) list.ramp(name, colours, WEIGHT);
  }
  if (hasCover(scene)) materialsOfCover(list);
  for (const { colour } of isLandscape ? scene.relief.strata : [scene.ground]) {
    const withered = groundInSeason(colour, scene.season === undefined ? undefined : 1);
    if (withered !== colour) list.ramp('withered', withered, WEIGHT);
  }
  const { palette, transparentIndex } = shadingOf(scene, (land ?? scene).ground.colour, list.ramps);
  return merge(scene, { palette: { colours: coloursOf(palette).filter((_, index) => index !== transparentIndex) } });
}
