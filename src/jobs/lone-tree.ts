import { InputError } from '../params/input-error.ts';
import { merge } from '../scene/merge.ts';
import type { Scene } from '../scene/schema.ts';
import type { TreeSection } from '../scene/tree-params.ts';

/** The scene's tree, for the jobs that take exactly one. */
export function loneTree({ subject, tree, lineup = [{}] }: Scene): TreeSection {
  if (subject !== 'tree') throw new InputError(`This needs a tree, and the scene's subject is "${subject}".`);
  if (lineup.length > 1) {
    throw new InputError(`This needs one tree, and the scene lines up ${lineup.length}. Set "lineup" to null.`);
  }
  return merge(tree, lineup[0]);
}
