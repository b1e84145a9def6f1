import type { Planting } from '../../build/planting.ts';
import { cos, sin, TURN } from '../../core/elementary.ts';
import { hash, random } from '../../core/random.ts';
import type { Scene } from '../../scene/schema.ts';

/** The trees of a landscape that are copies of one model. */
export interface Stand {
  /** "fir-2" is the second model of the species "fir". */
  name: string;
  species: string;
  source: Planting['sources'][number];
  /** In metres, at a scale of 1. */
  height: number;
  /** x, y, z and a scale for each. */
  placements: Float32Array;
  /** A turn and a lean for each, as in `Instances`. */
  angles: Float32Array;
}

/** Listed trees face as they are told to. The others, which pictures show from one side, are each turned at random. */
export function standsOf({ sources, species, heights, instances }: Planting, { forest }: Scene): Stand[] {
  const { prototypeOf, placements } = instances;
  const rotations = instances.rotations.slice();
  for (let tree = 0; tree < prototypeOf.length - forest.trees.length; tree++) {
    rotations[2 * tree] = TURN * random(hash(100 * placements[4 * tree], 0), 100 * placements[4 * tree + 2]);
  }
  return sources.map((source, model) => ({
    name: `${species[model]}-${species.filter((other, at) => at <= model && other === species[model]).length}`,
    species: species[model],
    source,
    height: heights[model],
    placements: placements.filter((_, at) => prototypeOf[at >> 2] === model),
    angles: rotations.filter((_, at) => prototypeOf[at >> 1] === model),
  }));
}

/** A lean about X, then a turn about Y. */
export function quaternionsOf({ angles }: Stand): Float32Array {
  const quaternions = new Float32Array(2 * angles.length);
  for (let at = 0; at < angles.length; at += 2) {
    const [turn, lean] = [angles[at] / 2, angles[at + 1] / 2];
    quaternions.set(
      [cos(turn) * sin(lean), sin(turn) * cos(lean), -sin(turn) * sin(lean), cos(turn) * cos(lean)],
      2 * at,
    );
  }
  return quaternions;
}
