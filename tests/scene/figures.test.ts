import { expect, test } from 'vitest';
import { presets } from '../../src/scene/presets.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { draw } from '../support/draw.ts';

const polyhedra = presets
  .map(({ name }) => name)
  .filter((name) => resolveScene({ extends: name }).subject === 'polyhedra');

test.each(polyhedra)('%s is clear of the edges of a tall or a wide frame, from any side', (name) => {
  const MARGIN = 2;
  for (const [width, height] of [
    [160, 120],
    [200, 100],
    [90, 160],
  ]) {
    for (let azimuth = 10; azimuth < 360; azimuth += 45) {
      const input = { extends: name, backdrop: 'none', shadows: { cast: false }, camera: { azimuth } };
      const { indices, transparentIndex } = draw({ ...input, display: { width, height } }).frame;
      const shown = [...indices.keys()].filter((pixel) => indices[pixel] !== transparentIndex);
      const clearances = shown.map((pixel) => {
        const [x, y] = [pixel % width, Math.floor(pixel / width)];
        return Math.min(x, y, width - 1 - x, height - 1 - y);
      });
      expect(shown.length).toBeGreaterThan(100);
      expect(Math.min(...clearances), `${width}×${height} from ${azimuth}°`).toBeGreaterThanOrEqual(MARGIN);
    }
  }
});
