import { runnerImport } from 'vite';

await runnerImport('./docs/pictures/draw.ts');
await runnerImport('./docs/pictures/screenshot.ts');
