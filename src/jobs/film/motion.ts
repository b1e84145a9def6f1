// What can move in a scene, for films and for the viewer's play buttons.
import { heading } from '../../core/vector.ts';
import { merge } from '../../scene/merge.ts';
import type { Scene } from '../../scene/schema.ts';

export const MOTIONS = ['turntable', 'growth', 'seasons', 'wind', 'path', 'flyover'] as const;
export type Motion = (typeof MOTIONS)[number];

/** The motions that repeat, and how long one turn takes. */
export const SECONDS = { turntable: 4.8, growth: 4, seasons: 6, wind: 3 };
/** The shares of a growth film that the tree takes to grow, and to wind back so that the loop has no jump. */
export const GROWING = 0.7;
const REWINDING = 0.1;
/** The wind in a scene that has none of its own. */
const BREEZE = 0.4;

export type Cycle = keyof typeof SECONDS;

export const isCycle = (motion: Motion): motion is Cycle => motion in SECONDS;

export function motionsOf({ subject, tree, path, forest, species = {} }: Scene): Motion[] {
  const isTree = subject === 'tree';
  const isWooded = subject === 'landscape' && forest.count + forest.trees.length > 0;
  const possible = {
    turntable: true,
    growth: isTree && !tree.file,
    seasons: isTree ? hasLeaves(tree) : isWooded && Object.values(species).some(hasLeaves),
    wind: isTree,
    path: path !== undefined,
    flyover: subject === 'landscape',
  };
  return MOTIONS.filter((motion) => possible[motion]);
}

/** Those that change the picture. An evergreen has seasons, but they all look alike. */
export function visibleMotionsOf(scene: Scene): Motion[] {
  const { subject, tree, lineup = [{}], species = {} } = scene;
  const trees = subject === 'landscape' ? Object.values(species) : lineup.map((own) => merge(tree, own));
  const hasSeasons = trees.some((each) => hasLeaves(each) && !each.foliage.evergreen);
  return motionsOf(scene).filter((motion) => motion !== 'seasons' || hasSeasons);
}

export const hasLeaves = ({ foliage }: Scene['tree']): boolean => foliage.density.some((density) => density > 0);

/** The scene a `share` of the way through a cycle. All but growth start from the scene as it is. */
export function moved(scene: Scene, cycle: Cycle, share: number): Scene {
  const { age, foliage } = scene.tree;
  switch (cycle) {
    case 'turntable':
      return merge(scene, { camera: turned(scene.camera, 360 * share) });
    case 'growth':
      return merge(scene, { tree: { age: age * Math.min(share / GROWING, 1, (1 - share) / REWINDING) } });
    case 'seasons': {
      const later = (tree: Scene['tree']) => ({ foliage: { season: (tree.foliage.season + share) % 1 } });
      if (scene.subject !== 'landscape') return merge(scene, { tree: later(scene.tree) });
      const species = Object.entries(scene.species ?? {}).map(([name, tree]) => [name, later(tree)]);
      return merge(scene, { species: Object.fromEntries(species) });
    }
    case 'wind': {
      const wind = { strength: foliage.wind.strength || BREEZE, phase: (foliage.wind.phase + share) % 1 };
      return merge(scene, { tree: { foliage: { wind } } });
    }
  }
}

/** An eye that has been placed turns about the vertical through its target, or else through the origin. */
function turned({ azimuth, eye, target = [0, 0, 0] }: Scene['camera'], angle: number) {
  if (!eye) return { azimuth: (azimuth + angle) % 360 };
  const [sine, , cosine] = heading(angle, 0);
  const [x, z] = [eye[0] - target[0], eye[2] - target[2]];
  return { eye: [target[0] + x * cosine + z * sine, eye[1], target[2] + z * cosine - x * sine] };
}
