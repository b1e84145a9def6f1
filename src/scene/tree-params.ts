import * as z from 'zod/mini';
import { described, number, section } from '../core/fields.ts';
import { barkSchema, drawingSchema } from '../geometry/params.ts';
import { foliageSchema, leafSchema } from '../models/leaf/params.ts';
import { tracingFields, treeFields } from '../models/tree/params.ts';

export const treeSchema = section(
  {
    file: described(z.optional(z.string().check(z.minLength(1))), 'An SWC skeleton to draw, in place of a grown one'),
    ...tracingFields,
    ...treeFields,
    years: number(80, 5, 500, 'The years that it takes to grow up in a forest. The quickest are the pioneers', {
      when: { subject: ['landscape'] },
      slider: [10, 150],
    }),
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
