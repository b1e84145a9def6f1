import { expect, it } from 'vitest';
import { sceneJsonSchema } from '../../src/jobs/json-schema.ts';
import { referencePage } from './reference.ts';

it('has a reference page that is up to date (if not: npm run reference)', async () => {
  await expect(referencePage(sceneJsonSchema())).toMatchFileSnapshot('../../docs/scene-format.md');
});
