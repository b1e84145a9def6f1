import type { Command } from 'commander';
import { presets } from '../scene/presets.ts';

const HEADINGS = { species: 'Species', landscape: 'Landscapes', figure: 'Figures' };

export function addPresets(program: Command): void {
  program
    .command('presets')
    .description('list the species, landscapes and figures')
    .option('--json', 'as a list of { name, kind, description }')
    .action(({ json }) => console.log(json ? JSON.stringify(presets, ['name', 'kind', 'description'], 2) : listing()));
}

function listing(): string {
  const width = Math.max(...presets.map(({ name }) => name.length));
  const groups = Object.entries(HEADINGS).map(([kind, heading]) => {
    const members = presets.filter((preset) => preset.kind === kind);
    return [heading, ...members.map(({ name, description }) => `  ${name.padEnd(width)}  ${description}`)].join('\n');
  });
  return groups.join('\n\n');
}
