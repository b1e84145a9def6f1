// What can move in a scene, for films and for the viewer's play buttons.

import { heading } from '../../core/vector.ts';
import type { WindParams } from '../../models/leaf/params.ts';
import { yearsToGrow } from '../../models/relief/years.ts';
import { dayThrough, hourAfter, sunAt } from '../../models/sky/course.ts';
import { FIRST_STARS } from '../../models/sky/hours.ts';
import type { Assets } from '../../scene/assets.ts';
import { climateOf, spansOf } from '../../scene/climate.ts';
import { merge } from '../../scene/merge.ts';
import type { Scene } from '../../scene/schema.ts';
import type { Keyframe } from '../../world/camera.ts';
import { CYCLE_SECONDS } from '../../world/cycling.ts';
import { durationOf } from '../../world/path.ts';

export const MOTIONS = ['turntable', 'growth', 'seasons', 'wind', 'path', 'flyover', 'years', 'day', 'cycle'] as const;
export type Motion = (typeof MOTIONS)[number];

/** The motions that repeat, and how long one turn takes. */
export const SECONDS = { turntable: 4.8, growth: 4, seasons: 6, wind: 3, years: 10, day: 12, cycle: CYCLE_SECONDS };
/** The shares of a growth film that the tree takes to grow, and to wind back so that the loop has no jump. */
export const GROWING = 0.7;
const REWINDING = 0.1;
/** The wind in a scene that has none of its own. */
const BREEZE = 0.4;
/** How long a gale would take to blow the clouds round their loop. */
const DRIFT_SECONDS = 200;

export type Cycle = keyof typeof SECONDS;

export const isCycle = (motion: Motion): motion is Cycle => motion in SECONDS;

export function motionsOf(scene: Scene): Motion[] {
  const { subject, tree, path, forest, ground, species = {} } = scene;
  const isTree = subject === 'tree';
  const isWooded = subject === 'landscape' && (hasWildTrees(forest) || forest.trees.length > 0);
  const possible = {
    turntable: true,
    growth: isTree && !tree.file,
    seasons: isTree ? hasLeaves(tree) : isWooded && Object.values(species).some(hasLeaves),
    wind: isTree || isWooded || (subject === 'landscape' && ground.cover > 0),
    path: path !== undefined,
    flyover: subject === 'landscape',
    years: subject === 'landscape' && hasWildTrees(forest),
    day: true,
    cycle: canCycle(scene),
  };
  return MOTIONS.filter((motion) => possible[motion]);
}

/** Whether it has water, rain, falling snow or stars. */
function canCycle({ subject, relief, weather, sun, backdrop }: Scene): boolean {
  const isWet = relief.surround === 'sea' || relief.rivers > 0 || relief.lakes.length > 0 || relief.hollows > 0;
  const hasStars = backdrop === 'sky' && sun.hours && sun.elevation < FIRST_STARS;
  return (
    (subject === 'landscape' && relief.waters === 'natural' && isWet) || weather.rain + weather.snowfall > 0 || hasStars
  );
}

export const hasWildTrees = ({ count, patches }: Scene['forest']): boolean =>
  count > 0 || patches.some(({ density }) => density > 0);

/** Those that change the picture. An evergreen has seasons, but they all look alike. */
export function visibleMotionsOf(scene: Scene): Motion[] {
  const { subject, tree, lineup = [{}], species = {} } = scene;
  const trees = subject === 'landscape' ? Object.values(species) : lineup.map((own) => merge(tree, own));
  const hasSeasons = trees.some((each) => hasLeaves(each) && !each.foliage.evergreen);
  return motionsOf(scene).filter((motion) => motion !== 'seasons' || hasSeasons);
}

export const hasLeaves = ({ foliage }: Scene['tree']): boolean => foliage.density.some((density) => density > 0);

/** The scene a `share` of the way through a cycle. All but growth and years start from the scene as it is. */
export function moved(scene: Scene, cycle: Cycle, share: number, assets?: Assets): Scene {
  const grown = Math.min(share / GROWING, 1, (1 - share) / REWINDING);
  switch (cycle) {
    case 'turntable':
      return merge(scene, { camera: turned(scene.camera, 360 * share) });
    case 'growth':
      return merge(scene, { tree: { age: scene.tree.age * grown } });
    case 'years':
      return merge(scene, { forest: { years: grown * (scene.forest.years ?? yearsToGrow(spansOf(scene, assets))) } });
    case 'cycle':
      return merge(scene, { palette: { cycling: true } });
    case 'day': {
      const { noon, hour } = dayThrough(scene.sun);
      const { azimuth, elevation } = sunAt(noon, hourAfter(noon, hour, share));
      return merge(drifted(scene, share), { sun: { azimuth: azimuth % 360, elevation, hours: true } });
    }
    case 'seasons': {
      const later = (season: number) => (season + share) % 1;
      const trees = inEachTree(scene, ({ season }) => ({ season: later(season) }));
      return scene.season === undefined ? trees : { ...trees, season: later(scene.season) };
    }
    case 'wind': {
      const later = (wind: WindParams) => ({
        ...wind,
        strength: wind.strength || BREEZE,
        phase: (wind.phase + share) % 1,
      });
      const trees = inEachTree(scene, ({ wind }) => ({ wind: later(wind) }));
      return scene.subject === 'tree' && !scene.wind ? trees : { ...trees, wind: later(climateOf(scene).wind) };
    }
  }
}

/** With its clouds a `share` of the way round their own loop. */
const drifted = (scene: Scene, share: number): Scene =>
  scene.backdrop === 'sky' ? merge(scene, { sky: { drift: (scene.sky.drift + share) % 1 } }) : scene;

/** The same, a `share` of the way along a camera's path. */
export const driftedOn = (scene: Scene, path: Keyframe[], share: number): Scene =>
  drifted(scene, (share * durationOf(path) * (BREEZE + climateOf(scene).wind.strength)) / DRIFT_SECONDS);

function inEachTree(scene: Scene, change: (foliage: Scene['tree']['foliage']) => object): Scene {
  const changed = ({ foliage }: Scene['tree']) => ({ foliage: change(foliage) });
  if (scene.subject !== 'landscape') return merge(scene, { tree: changed(scene.tree) });
  const species = Object.entries(scene.species ?? {}).map(([name, tree]) => [name, changed(tree)]);
  return merge(scene, { species: Object.fromEntries(species) });
}

/** An eye that has been placed turns about the vertical through its target, or else through the origin. */
function turned({ azimuth, eye, target = [0, 0, 0] }: Scene['camera'], angle: number) {
  if (!eye) return { azimuth: (azimuth + angle) % 360 };
  const [sine, , cosine] = heading(angle, 0);
  const [x, z] = [eye[0] - target[0], eye[2] - target[2]];
  return { eye: [target[0] + x * cosine + z * sine, eye[1], target[2] + z * cosine - x * sine] };
}
