import { describe, expect, it } from 'vitest';
import { flyover } from '../../../src/models/relief/flyover.ts';
import { reliefFromElevation } from '../../../src/models/relief/from-elevation.ts';
import { generateRelief } from '../../../src/models/relief/generate.ts';
import { Probe } from '../../../src/models/relief/probe.ts';
import { reliefParams } from './measures.ts';

const generated = (shape, seed) => generateRelief(reliefParams({ facets: 30_000, ...shape }), seed);
const flat = { width: 2, height: 2, altitudes: new Float32Array(4), cell: [1000, 1000] };

describe.each([
  ['a valley', generated({}, 1)],
  ['a canyon', generated({ edge: 'cut', plateau: 0.6, terraces: 4, floors: 0 }, 2)],
  ['an island', generated({ valley: 0, dome: 1, height: 900 }, 3)],
  ['open sea', reliefFromElevation(flat, reliefParams({ facets: 2000 }))],
])('over %s', (_, relief) => {
  const frames = flyover(relief, 25);

  it('stays clear of the ground between its keyframes', () => {
    const probe = new Probe(relief);
    const heights = frames.slice(1).flatMap(({ eye }, i) =>
      [0, 0.25, 0.5, 0.75].map((share) => {
        const [x, y, z] = eye.map((to, axis) => to + share * (frames[i].eye[axis] - to));
        return y - probe.altitudeAt(x, z);
      }),
    );
    expect(Math.min(...heights)).toBeGreaterThanOrEqual(25);
  });

  it('turns its gaze gently', () => {
    const gazes = frames.map(({ eye, target }) => Math.atan2(target[0] - eye[0], target[2] - eye[2]));
    const cosines = gazes.slice(1).map((gaze, i) => Math.cos(gaze - gazes[i]));
    expect(Math.min(...cosines)).toBeGreaterThan(Math.cos((8 * Math.PI) / 180));
  });
});
