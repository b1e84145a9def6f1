import { runnerImport } from 'vite';

await runnerImport('./docs/pictures/draw.ts');
