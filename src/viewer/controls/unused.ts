import type { Scene } from '../../scene/schema.ts';
import { whyUnread } from '../../scene/unused.ts';
import type { Path } from '../work/edit.ts';

/** Fields that have no effect for a reason that the schema's hints cannot give: a file, or a leaf drawn alone. */
export function isUnused(scene: Scene, path: Path): boolean {
  const [section, key, part = 'matrix'] = path;
  // A skeleton from a file keeps its topology folder, for the matrix that is measured on it.
  const isMatrix = scene.subject === 'tree' && section === 'tree' && key === 'topology' && part === 'matrix';
  return !isMatrix && whyUnread(scene, path.map(String)) !== undefined;
}
