/** A file's tree in metres, Y up, from rows of parent, x, y, z and thickness. */
export const tracingOf = (rows) => ({
  parent: Int32Array.from(rows, (row) => row[0]),
  position: Float64Array.from(rows.flatMap((row) => row.slice(1, 4))),
  radius: Float64Array.from(rows, (row) => row[4] / 2),
  unit: 1,
  up: 'y',
});

/** The assets of a scene whose `tree.file` is "a.swc". */
export const skeletonAssets = (rows) => ({ skeletons: new Map([['a.swc', tracingOf(rows)]]) });
