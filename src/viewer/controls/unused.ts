import { reliefFields } from '../../relief/params.ts';
import type { Scene } from '../../scene/schema.ts';
import { treeFields } from '../../tree/params.ts';
import type { Path } from '../work/edit.ts';

/** What still shapes a relief that comes from a file. */
const FOR_ANY_RELIEF = ['facets', 'size', 'height', 'edge', 'seaLevel', 'rivers', 'riverWidth'];

/** Fields that have no effect for a reason that the schema's hints cannot give: a file, or a leaf drawn alone. */
export function isUnused({ subject, tree, relief }: Scene, path: Path): boolean {
  const [section, key = '', part] = path.map(String);
  if (section === 'relief') return relief.file !== undefined && key in reliefFields && !FOR_ANY_RELIEF.includes(key);
  if (section !== 'tree') return false;
  if (subject === 'leaf') return key !== 'leaf' && !(key === 'foliage' && (part ?? 'summer') === 'summer');
  // A skeleton from a file keeps its topology folder, for the matrix that is measured on it.
  const isMatrix = key === 'topology' && (part ?? 'matrix') === 'matrix';
  return tree.file !== undefined && (key === '' || key in treeFields) && !isMatrix;
}
