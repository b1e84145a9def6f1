#!/usr/bin/env node
import { Command } from 'commander';
import { version } from '../../package.json';
import { addAnalyse } from './analyse.ts';
import { addAnimate } from './animate.ts';
import { addExport } from './export.ts';
import { addPresets } from './presets.ts';
import { addRender } from './render.ts';
import { addSchema } from './schema.ts';
import { addSprites } from './sprites.ts';
import { addView } from './view.ts';

const program = new Command('ramure')
  .description('Procedural trees and river landscapes in 256 colours.')
  .version(version)
  .addHelpText(
    'after',
    `
A scene is a preset's name, a scene file, a PNG that Ramure drew, an SWC
skeleton, or elevation (GeoTIFF, .asc, .hgt, .r16, .raw, grey PNG).

Examples:
  ramure render oak -o oak.png
  ramure sprites fir -o fir.png --palette db32.gpl
  ramure help render`,
  );
for (const add of [addRender, addAnimate, addSprites, addExport, addAnalyse, addPresets, addSchema, addView])
  add(program);

program.parseAsync().catch((error: Error) => {
  // By name, since an error that comes from a worker has lost its class.
  if (error.name !== 'InputError') throw error;
  program.error(`error: ${error.message}`);
});
