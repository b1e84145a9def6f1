import * as z from 'zod/mini';
import { foliageSchema, leafSchema } from '../leaf/params.ts';
import { barkSchema, drawingSchema } from '../mesh/params.ts';
import { described, section } from '../params/fields.ts';
import { treeFields } from '../tree/params.ts';

export const treeSchema = section(
  {
    file: described(z.optional(z.string().check(z.minLength(1))), 'An SWC skeleton to draw, in place of a grown one'),
    ...treeFields,
    foliage: foliageSchema,
    leaf: leafSchema,
    bark: barkSchema,
    drawing: drawingSchema,
  },
  'The tree',
  { when: { subject: ['tree', 'leaf'] } },
);

export type TreeSection = z.output<typeof treeSchema>;
