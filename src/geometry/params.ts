import * as z from 'zod/mini';
import { between, choice, colour, described, flag, hexColour, integer, number, section } from '../core/fields.ts';

const solid = { when: { style: ['branchements', 'cones'] } };

export const drawingSchema = section(
  {
    style: choice(
      ['branchements', 'cones', 'wireframe', 'unfilled', 'filled', 'dashed'],
      'Curved cones (§7.3.3), straight cones (§7.3.2), or one of the flat drawings of §7.2',
    ),
    centreWeight: integer(2, 1, 4, "How many times a cone's middle section counts in its Bézier curves", {
      when: { style: ['branchements'] },
    }),
    outlines: flag(false, 'Outline every facet', solid),
    colouring: choice(['bark', 'order'], 'Colour the wood as bark, or by Strahler order'),
  },
  'How the wood is drawn',
);

export const barkSchema = section(
  {
    colour: colour('#7a6248', 'The colour of sunlit bark'),
    youngColour: colour('#5c4a3c', 'The colour of young wood'),
    youngOrder: integer(0, 0, 20, 'The highest Strahler order that is young wood; 0 for none', { slider: [0, 8] }),
    marks: choice(
      ['strips', 'lines'],
      'What a dash wider than a few pixels is: a pointed strip, or Bresenham lines side by side',
    ),
    density: number(0.45, 0, 1, 'The share of the bark that is dashed'),
    length: number(0.35, 0.005, 10, "A dash's mean length, along the branch", { unit: 'm', slider: [0.01, 1.5] }),
    thickness: number(0.025, 0.002, 2, "A dash's thickness, around the branch", { unit: 'm', slider: [0.005, 0.3] }),
    contrast: number(-0.35, -1, 1, 'How much lighter a dash is than its facet, or darker if negative'),
    relief: number(0, 0, 1, 'How far thick wood swells and sinks, and its dashes are cut as furrows; 0 in the thesis'),
    roots: number(0, 0, 1, 'How far roots spread from the foot; 0 in the thesis'),
    moss: number(0, 0, 1, 'How much of the north side is under moss'),
  },
  'Bark, as random dashes (§7.3.8)',
);

export const point = z.tuple([between(-1e6, 1e6), between(-1e6, 1e6), between(-1e6, 1e6)]);

const polyhedron = z
  .strictObject({
    vertices: described(
      z.array(point).check(z.minLength(3), z.maxLength(100_000)),
      'x, y, z of each vertex, in metres',
    ),
    faces: described(
      z.array(z.array(z.int().check(z.gte(0))).check(z.minLength(3), z.maxLength(1000))).check(z.maxLength(100_000)),
      'Flat polygons, as vertex numbers from 0, counter-clockwise seen from outside',
    ),
    colour: described(z._default(hexColour, '#c8b48c'), 'The colour of a sunlit face'),
  })
  .check(
    z.superRefine(({ vertices, faces }, context) => {
      const face = faces.findIndex((corners) => corners.some((corner) => corner >= vertices.length));
      const message = `expected vertex numbers from 0 to ${vertices.length - 1}`;
      if (face >= 0) context.addIssue({ code: 'custom', path: ['faces', face], message });
    }),
  );

export const polyhedraSchema = section(
  {
    stage: choice(
      ['filled', 'back-faces-removed', 'wireframe'],
      'Fill the faces, draw the edges of those that face the eye, or draw every edge',
      { primary: true },
    ),
    solids: described(z._default(z.array(polyhedron).check(z.maxLength(48)), []), 'The polyhedra'),
  },
  'Polyhedra, for studying hidden faces',
  { when: { subject: ['polyhedra'] } },
);

export type DrawingParams = z.output<typeof drawingSchema>;
export type BarkParams = z.output<typeof barkSchema>;
export type PolyhedraParams = z.output<typeof polyhedraSchema>;
