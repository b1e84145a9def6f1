// The trees of a sheet: each scene at each seed, age and season.
import { mix } from '../../core/elementary.ts';
import { InputError } from '../../core/input-error.ts';
import type { Assets } from '../../scene/assets.ts';
import { merge } from '../../scene/merge.ts';
import type { Scene } from '../../scene/schema.ts';
import { motionsOf } from '../film/motion.ts';
import type { SpriteParams } from './params.ts';

export interface NamedScene {
  /** It begins the names of its trees, on a sheet of several scenes. */
  name: string;
  scene: Scene;
  assets?: Assets;
}

/** One tree of a sheet, to be shown from every direction. */
export interface Variant extends NamedScene {
  isStump?: boolean;
}

/** As `foliage.season` counts them. */
const SEASONS = { spring: 0.15, summer: 0.4, autumn: 0.7, winter: 1 };
/** The snow of the season "snow", which is otherwise winter. */
const SNOW = 0.6;

export const countTimes = ({ seasons }: SpriteParams): number => (Array.isArray(seasons) ? seasons.length : seasons);

export function variantsOf(scenes: NamedScene[], params: SpriteParams): Variant[] {
  return scenes.flatMap(({ name, scene, assets }, place) => {
    const { seeds, ages, stump } = params;
    if (scene.subject === 'landscape') throw new InputError('Sprites show trees, leaves or polyhedra, not landscapes.');
    const motions = motionsOf(scene);
    if (ages > 1 && !motions.includes('growth')) throw new InputError('Only a tree that Ramure grows has ages.');
    if (stump && (scene.subject !== 'tree' || scene.lineup)) throw new InputError('Only a lone tree has a stump.');
    const hasSeasons = scenes.some((named) => motionsOf(named.scene).includes('seasons'));
    if (typeof params.seasons === 'number' && params.seasons > 1 && !hasSeasons)
      throw new InputError('Only a tree with leaves has seasons.');

    const isDoubled = scenes.some((other, at) => at !== place && other.name === name);
    const title = scenes.length > 1 && (isDoubled ? `${name}-${place + 1}` : name);
    return Array.from({ length: seeds }, (_, step) => (scene.seed + step) >>> 0).flatMap((seed) => {
      const named = (...parts: unknown[]) => [title, `seed-${seed}`, ...parts].filter(Boolean).join('-');
      const standing = Array.from({ length: ages }, (_, stage) => stage + 1).flatMap((stage) =>
        timesOf(scene, params).map(({ time, season, snow }) => ({
          name: named(ages > 1 && `age-${stage}`, time),
          scene: merge(scene, {
            seed,
            tree: { age: (scene.tree.age * stage) / ages, foliage: { season } },
            weather: { snow },
          }),
          assets,
        })),
      );
      return stump
        ? [...standing, { name: named('stump'), scene: merge(scene, { seed }), assets, isStump: true }]
        : standing;
    });
  });
}

function timesOf(scene: Scene, { seasons }: SpriteParams): { time?: string; season: number; snow?: number }[] {
  if (Array.isArray(seasons)) {
    return seasons.map((time) =>
      time === 'snow' ? { time, season: SEASONS.winter, snow: SNOW } : { time, season: SEASONS[time] },
    );
  }
  if (seasons === 1) return [{ season: scene.tree.foliage.season }];
  const [names, values] = [Object.keys(SEASONS), Object.values(SEASONS)];
  return Array.from({ length: seasons }, (_, step) => {
    const place = (step * (values.length - 1)) / (seasons - 1);
    const season = mix(values[Math.floor(place)], values[Math.ceil(place)], place % 1);
    return { time: names[place] ?? `season-${step + 1}`, season };
  });
}
