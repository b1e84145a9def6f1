import type { Command } from 'commander';

export function addSchema(program: Command): void {
  program
    .command('schema')
    .description('print the JSON Schema of scene files, with every setting')
    .action(async () => {
      const { sceneJsonSchema } = await import('../jobs/json-schema.ts');
      console.log(JSON.stringify(sceneJsonSchema(), null, 2));
    });
}
