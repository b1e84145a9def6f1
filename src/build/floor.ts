import type { Relief } from '../models/relief/relief.ts';
import { turn } from '../models/relief/turn.ts';
import type { Floor } from '../world/camera.ts';
import { EYE_HEIGHT } from '../world/ground.ts';

const MOST_CELLS = 400;

/**
 * A sheet at eye height over the relief, for the camera to stay above. The corners of every cell that a facet touches
 * are raised to a plane over that facet, so nothing between them can dip under it.
 */
export function floorOver({ position, triangles, columns, rows, width, depth, flood }: Relief): Floor {
  const cells = Math.min(Math.max(columns, rows), MOST_CELLS);
  const cell = Math.max(width, depth) / cells;
  // Two more cells all round bring the sheet down to the sea, beside a cut map too.
  const side = cells + 5;
  const span = cell * (side - 1);
  const altitudes = new Float32Array(side * side).fill(EYE_HEIGHT);

  for (let e = 0; e < triangles.length; e += 3) {
    const a = 3 * triangles[e];
    const b = 3 * triangles[e + 1];
    const c = 3 * triangles[e + 2];
    const top = Math.max(position[a + 1], position[b + 1], position[c + 1]);
    if (top <= 0) continue;
    const lake = flood ? Math.max(flood[a / 3], flood[b / 3], flood[c / 3]) : 0;
    const area = turn(position, position[a], position[a + 2], triangles[e + 1], triangles[e + 2]);
    const riseB = (position[b + 1] - position[a + 1]) / area;
    const riseC = (position[c + 1] - position[a + 1]) / area;
    const byX = riseC * (position[b + 2] - position[a + 2]) - riseB * (position[c + 2] - position[a + 2]);
    const byZ = riseB * (position[c] - position[a]) - riseC * (position[b] - position[a]);
    // A cliff's own plane would shoot far above its rim, so it gets a level one.
    const isCliff = byX * byX + byZ * byZ > 1;

    const west = Math.floor((Math.min(position[a], position[b], position[c]) + span / 2) / cell);
    const east = Math.ceil((Math.max(position[a], position[b], position[c]) + span / 2) / cell);
    const north = Math.floor((Math.min(position[a + 2], position[b + 2], position[c + 2]) + span / 2) / cell);
    const south = Math.ceil((Math.max(position[a + 2], position[b + 2], position[c + 2]) + span / 2) / cell);
    for (let row = north; row <= south; row++) {
      const onRow = position[a + 1] + byZ * (row * cell - span / 2 - position[a + 2]) - byX * (span / 2 + position[a]);
      for (let column = west, at = row * side + west; column <= east; column++, at++) {
        altitudes[at] = Math.max(
          altitudes[at],
          lake + EYE_HEIGHT,
          (isCliff ? top : onRow + byX * column * cell) + EYE_HEIGHT,
        );
      }
    }
  }
  return { side, span, altitudes };
}
