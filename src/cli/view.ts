import type { Command } from 'commander';
import { LiveScene } from './live-scene.ts';
import { examples, parseNumber, parseSize, type SceneFlags, sceneCommand } from './options.ts';

export function addView(program: Command): void {
  sceneCommand(program, 'view', "serve the viewer, and follow the scene's files as they change", 'oak')
    .option('--port <n>', '(default: any free one)', parseNumber)
    .option('--size <WxH>', 'in pixels', parseSize)
    .addHelpText('after', examples('ramure view', 'ramure view garden.json --port 8514'))
    .action(async (name: string, { port = 0, ...flags }: SceneFlags & { port?: number }) => {
      const live = new LiveScene(name, flags);
      await live.load();
      const { serveViewer } = await import('./server.ts');
      console.log(`Open ${await serveViewer(live, port)} (Ctrl+C stops)`);
    });
}
