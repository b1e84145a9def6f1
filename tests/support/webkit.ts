// Puppeteer cannot drive WebKit. This gives the little of its interface that the tests of the renderers use, over the
// WebDriver protocol: pages that go to an address, evaluate scripts and report their errors.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'puppeteer';

type Send = (method: string, path: string, body?: object) => Promise<unknown>;

const COLLECT_ERRORS = `
  window.errors = [];
  console.error = (...parts) => errors.push(parts.join(' '));
  addEventListener('error', ({ message }) => errors.push(message));
  addEventListener('unhandledrejection', ({ reason }) => errors.push(String(reason)));`;

export async function launchWebKit(env: NodeJS.ProcessEnv): Promise<Browser> {
  const port = await freePort();
  const driver = spawn('WebKitWebDriver', ['--host=127.0.0.1', `--port=${port}`], { env, stdio: 'ignore' });
  await once(driver, 'spawn');
  const send: Send = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  };
  while (!(await send('GET', '/status').catch(() => false))) {
    if (driver.exitCode !== null) throw new Error(`WebKitWebDriver ended with code ${driver.exitCode}.`);
    await sleep(50);
  }
  const capabilities = { alwaysMatch: { timeouts: { script: 120_000 } } };
  const { sessionId } = await send('POST', '/session', { capabilities }).catch((error) => {
    driver.kill();
    throw error;
  });
  const inSession: Send = (method, path, body) => send(method, `/session/${sessionId}${path}`, body);
  return {
    newPage: async () => new Page(inSession, (await inSession('POST', '/window/new', { type: 'tab' })).handle),
    close: () => inSession('DELETE', '').finally(() => driver.kill()),
  };
}

class Page extends EventEmitter {
  private readonly send: Send;
  private readonly handle: string;

  constructor(send: Send, handle: string) {
    super();
    this.send = send;
    this.handle = handle;
  }

  async goto(url: string): Promise<void> {
    await this.command('/url', { url });
    await this.command('/execute/sync', { script: COLLECT_ERRORS, args: [] });
  }

  /** Takes an expression, or a function to call. */
  async evaluate(source: string | (() => unknown)): Promise<unknown> {
    const expression = typeof source === 'string' ? source : `(${source})()`;
    const script = `return Promise.resolve(${expression}).then((result) => ({ result, errors: errors.splice(0) }));`;
    const { result, errors } = await this.command('/execute/sync', { script, args: [] });
    for (const error of errors) this.emit('pageerror', error);
    return result;
  }

  private async command(path: string, body: object) {
    await this.send('POST', '/window', { handle: this.handle });
    return this.send('POST', path, body);
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
