// Draws the README's pictures. Each still one holds its scene, so it can be dropped on the viewer.
import { writeFileSync } from 'node:fs';
import { animate, encodeGif, encodePng, render, resolveScene } from '../../src/index.ts';

const square = { display: { width: 340, height: 300 } };
const wide = { display: { width: 512, height: 320 } };

const PICTURES = {
  lake: { extends: 'lake', display: { width: 1024, height: 576 } },
  valley: { extends: 'valley', seed: 7311, ...wide },
  'winter-night': { extends: 'winter-night', ...wide },
  oak: { extends: 'oak', ...square },
  cherry: { extends: 'cherry', ...square },
  willow: { extends: 'willow', ...square },
  'autumn-hills': { extends: 'autumn-hills', ...wide },
  canyon: { extends: 'canyon', ...wide },
  glade: { extends: 'glade', ...wide },
  garden: { extends: 'garden', ...wide },
};

for (const [name, input] of Object.entries(PICTURES)) {
  const scene = resolveScene(input);
  writeFileSync(`docs/pictures/${name}.png`, encodePng(render(scene), scene));
}

const birch = { extends: 'birch', seed: 6, wind: { strength: 0.5 }, display: { width: 250, height: 330 } };
writeFileSync('docs/pictures/wind.gif', encodeGif(animate(birch, { motion: 'wind', frames: 30, fps: 12.5 })));
