import { treesOf } from '../build/lineup.ts';
import { InputError } from '../core/input-error.ts';
import type { Scene } from '../scene/schema.ts';
import type { TreeSection } from '../scene/tree-params.ts';

/** The scene's tree, for the jobs that take exactly one. */
export function loneTree(scene: Scene): TreeSection {
  if (scene.subject !== 'tree')
    throw new InputError(`This needs a tree, and the scene's subject is "${scene.subject}".`);
  const trees = treesOf(scene);
  if (trees.length > 1)
    throw new InputError(`This needs one tree, and the scene lines up ${trees.length}. Set "lineup" to null.`);
  return trees[0];
}
