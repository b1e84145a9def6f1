import * as z from 'zod/mini';
import { foliageSchema, leafSchema } from '../leaf/params.ts';
import { barkSchema, drawingSchema } from '../mesh/params.ts';
import { described, section } from '../params/fields.ts';
import { tracingFields, treeFields } from '../tree/params.ts';

export const treeSchema = section(
  {
    file: described(z.optional(z.string().check(z.minLength(1))), 'An SWC skeleton to draw, in place of a grown one'),
    ...tracingFields,
    ...treeFields,
    foliage: foliageSchema,
    leaf: leafSchema,
    bark: barkSchema,
    drawing: drawingSchema,
  },
  'The tree',
  { when: { subject: ['tree', 'leaf'] } },
);

type Filled = z.output<typeof treeSchema>;

/** A tree from a file has a `height` only if it is to be scaled. */
export type TreeSection =
  (Omit<Filled, 'file'> & { file?: undefined }) | (Omit<Filled, 'file' | 'height'> & { file: string; height?: number });
