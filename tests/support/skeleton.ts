import { arrangeSkeleton } from '../../src/tree/arrange.ts';

/** The assets of a scene whose `tree.file` is "a.swc", from rows of parent, x, y, z and thickness. */
export function skeletonAssets(rows) {
  const skeleton = arrangeSkeleton({
    parent: Int32Array.from(rows, (row) => row[0]),
    position: Float32Array.from(rows.flatMap((row) => row.slice(1, 4))),
    thickness: Float32Array.from(rows, (row) => row[4]),
  });
  return { skeletons: new Map([['a.swc', skeleton]]) };
}
