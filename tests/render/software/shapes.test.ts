import { expect, test } from 'vitest';
import { random } from '../../../src/core/random.ts';
import { Scanline } from '../../../src/render/software/scanline.ts';
import { Shapes } from '../../../src/render/software/shapes.ts';

const SIDE = 24;

/** The pixels that the shapes cover, as "x,y", in reading order. */
function covered(add) {
  const shapes = new Shapes();
  shapes.reset({ width: SIDE, height: SIDE });
  add(shapes);
  const pixels = [];
  new Scanline().scan(shapes, { first: shapes.count }, SIDE, (y, { surfaces }) => {
    for (let x = 0; x < SIDE; x++) if (surfaces[x]) pixels.push(`${x},${y}`);
  });
  return pixels;
}

const filled = (corners) =>
  covered((shapes) => shapes.addTriangle(Float32Array.from(corners.flatMap(([x, y]) => [x, y, 0.5])), 0, 1, 2, 1));

const everyPixel = Array.from({ length: SIDE * SIDE }, (_, i) => [i % SIDE, Math.floor(i / SIDE)]);

/** Exact: every term is a multiple of 1/256. A centre on an edge is inside if the edge is a top or a left one. */
function holds(corners, x, y) {
  const side = ([ax, ay], [bx, by], [px, py]) => (bx - ax) * (py - ay) - (by - ay) * (px - ax);
  const area = side(...corners);
  const clockwise = area > 0 ? corners : corners.toReversed();
  return (
    area !== 0 &&
    clockwise.every((from, i) => {
      const to = clockwise[(i + 1) % 3];
      const inside = side(from, to, [x + 0.5, y + 0.5]);
      return inside > 0 || (inside === 0 && (to[1] < from[1] || (to[1] === from[1] && to[0] > from[0])));
    })
  );
}

test.each([2, 16])('a triangle with corners on a 1/%i grid covers exactly the centres that it holds', (steps) => {
  for (let trial = 0; trial < 1500; trial++) {
    const reach = trial % 10 === 0 ? 3000 : SIDE + 8;
    const at = (salt) => Math.round((SIDE / 2 + (random(trial, salt) - 0.5) * reach) * steps) / steps;
    const corners = [0, 2, 4].map((salt) => [at(salt), at(salt + 1)]);
    expect(filled(corners), JSON.stringify(corners)).toEqual(
      everyPixel.filter(([x, y]) => holds(corners, x, y)).map(String),
    );
  }
});

test('triangles that share edges leave no gap and no overlap', () => {
  for (let trial = 0; trial < 50; trial++) {
    const corner = (i, j) =>
      [i, j].map((n, axis) => 8 * n - 4 + Math.round(4 * random(trial, 2 * (5 * j + i) + axis)) / 2);
    const pixels = [];
    for (let cell = 0; cell < 16; cell++) {
      const [i, j] = [cell % 4, cell >> 2];
      pixels.push(...filled([corner(i, j), corner(i + 1, j), corner(i, j + 1)]));
      pixels.push(...filled([corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1)]));
    }
    expect(pixels.sort()).toEqual(everyPixel.map(String).sort());
  }
});

/** The 8514/A's line, step by step. */
function stepped(x0, y0, x1, y1) {
  const [width, height] = [Math.abs(x1 - x0), Math.abs(y1 - y0)];
  const [major, minor] = [Math.max(width, height), Math.min(width, height)];
  const pixels = new Set();
  let error = 2 * minor - major - (x1 > x0 ? 1 : 0);
  for (let [x, y, step] = [x0, y0, 0]; step <= major; step++) {
    pixels.add(`${x},${y}`);
    if (error >= 0 || width > height) x += Math.sign(x1 - x0);
    if (error >= 0 || width <= height) y += Math.sign(y1 - y0);
    error += error >= 0 ? 2 * minor - 2 * major : 2 * minor;
  }
  return everyPixel.map(String).filter((pixel) => pixels.has(pixel));
}

const line = (x0, y0, x1, y1) =>
  covered((shapes) => shapes.addLine(Float32Array.of(x0, y0, 0.5, x1, y1, 0.5), 0, 1, 1, [1, 0]));

test("lines are the 8514/A's, the same in both directions, also when they leave the picture", () => {
  expect(line(0, 0, 4, 2)).toEqual(['0,0', '1,0', '2,1', '3,1', '4,2']);
  for (const [x, y] of everyPixel) {
    expect(line(12, 11, x, y)).toEqual(stepped(12, 11, x, y));
    expect(line(x, y, 12, 11)).toEqual(stepped(12, 11, x, y));
  }
  for (let trial = 0; trial < 200; trial++) {
    const [x, y] = [0, 1].map((salt) => Math.round((random(trial, salt) - 0.5) * 4000));
    expect(line(12 - x, 12 - y, 13 + x, 10 + y)).toEqual(stepped(12 - x, 12 - y, 13 + x, 10 + y));
  }
});
