import * as z from 'zod/mini';
import { described } from '../core/fields.ts';
import { presets } from '../scene/presets.ts';
import { sceneSchema } from '../scene/schema.ts';

/** The scene file's JSON Schema, from which editors complete and check what is typed. */
export function sceneJsonSchema() {
  const base = z.union([z.enum(presets.map(({ name }) => name)), z.string().check(z.regex(/\.\w+$/))]);
  const file = z.strictObject({
    $schema: described(z.optional(z.string()), 'Where your editor finds this schema'),
    extends: described(
      z.optional(base),
      'A preset, another scene file, a skeleton or an elevation file, which every other key overrides',
    ),
    ...sceneSchema.shape,
  });
  const schema = z.toJSONSchema(file, {
    io: 'input',
    target: 'draft-7',
    // Hints for the viewer's controls are not JSON Schema keywords, and strict validators refuse them.
    override({ jsonSchema }) {
      if (jsonSchema.unit)
        jsonSchema.description = `${jsonSchema.description?.replace(/\.$/, '')} (${jsonSchema.unit})`;
      for (const hint of ['unit', 'primary', 'when', 'slider']) delete jsonSchema[hint];
    },
  });
  return { title: 'Ramure scene', ...schema };
}
