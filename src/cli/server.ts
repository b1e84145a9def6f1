// Serves the built viewer and one scene. No request ever reaches the disk: every answer is looked up in memory.
import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../core/input-error.ts';
import { extensionOf } from '../formats/text.ts';
import { explained } from './files.ts';
import type { LiveScene } from './live-scene.ts';

const LOOPBACK = '127.0.0.1';
const VIEWER = fileURLToPath(new URL(/* @vite-ignore */ '../viewer/', import.meta.url));
const TYPES: Record<string, string> = {
  html: 'text/html; charset=utf-8',
  js: 'text/javascript',
  css: 'text/css',
  svg: 'image/svg+xml',
  png: 'image/png',
};

/** Returns the viewer's address. */
export async function serveViewer(live: LiveScene, port: number): Promise<string> {
  if (!Number.isInteger(port) || port < 0 || port > 0xffff) throw new InputError('--port: expected 0 to 65535.');
  const site = await readSite();
  const server = createServer((request, response) => {
    const [path, query] = (request.url ?? '').split('?');
    // Any other name means that a web page has pointed its own domain at this computer.
    if (!/^(localhost|127\.0\.0\.1)(:\d+)?$/.test(request.headers.host ?? '')) return response.writeHead(403).end();
    response.setHeader('Cache-Control', 'no-cache');
    response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
    response.setHeader('X-Content-Type-Options', 'nosniff');
    if (path === '/live/events') return follow(live, response);
    const page = path === '/' ? '/index.html' : path;
    const body =
      path === '/live/file' ? live.current.files.get(new URLSearchParams(query).get('name') ?? '') : site.get(page);
    if (!body) return response.writeHead(404).end();
    return response
      .writeHead(200, { 'Content-Type': TYPES[extensionOf(page)] ?? 'application/octet-stream' })
      .end(body);
  });
  await once(server.listen(port, LOOPBACK), 'listening').catch((error) => {
    throw explained(error, `Cannot serve on port ${port}`);
  });
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}

async function readSite(): Promise<Map<string, Uint8Array | string>> {
  const site = new Map<string, Uint8Array | string>();
  for (const name of await readdir(VIEWER, { recursive: true })) {
    if (extensionOf(name)) site.set(`/${name.replaceAll(sep, '/')}`, await readFile(join(VIEWER, name)));
  }
  // The mark tells the viewer to follow the scene.
  return site.set('/index.html', `${site.get('/index.html')}`.replace('<html', '<html data-live'));
}

function follow(live: LiveScene, response: ServerResponse): void {
  const send = () => {
    const { files, ...current } = live.current;
    const update = { ...current, name: basename(live.name), files: [...files.keys()], fault: live.fault };
    response.write(`data: ${JSON.stringify(update)}\n\n`);
  };
  response.writeHead(200, { 'Content-Type': 'text/event-stream' }).on('close', () => live.off('change', send));
  live.on('change', send);
  send();
}
