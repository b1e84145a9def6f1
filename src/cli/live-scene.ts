import { createHash } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { watchFile } from 'node:fs';
import { InputError } from '../core/input-error.ts';
import { extensionOf } from '../formats/text.ts';
import type { Scene } from '../scene/schema.ts';
import { readInput } from './files.ts';
import { loadScene, type SceneFlags } from './options.ts';

const POLL_MS = 200;

/** A scene that follows its files. It emits "change" after each reading, good or bad. */
export class LiveScene extends EventEmitter {
  /** The last scene that was valid, and the files that were read to make it. A version changes with what it is of. */
  current: { scene?: Scene; version?: string; files: Map<string, Uint8Array>; filesVersion?: string } = {
    files: new Map(),
  };
  /** Why the last reading failed, if it did. */
  fault?: string;
  readonly name: string;
  private readonly flags: SceneFlags;
  private readonly watched = new Set<string>();
  private reading = Promise.resolve();

  constructor(name: string, flags: SceneFlags) {
    super();
    this.name = name;
    this.flags = flags;
  }

  async load(): Promise<void> {
    const files = new Map<string, Uint8Array>();
    const read = async (name: string) => {
      this.watch(name);
      const bytes = await readInput(name);
      files.set(name, bytes);
      return bytes;
    };
    const { scene } = await loadScene(this.name, this.flags, { read });
    // The page reads the named files again only when one of them has changed, not at each save of the scene.
    const named = [...files].filter(([name]) => name !== this.name || !extensionOf(name).startsWith('json'));
    const filesVersion = digestOf(named.flat());
    this.current = { scene, version: digestOf([JSON.stringify(scene), filesVersion]), files, filesVersion };
    this.fault = undefined;
  }

  /** Polling by name follows editors that save by replacing the file, and sees a missing file arrive. */
  private watch(name: string): void {
    if (this.watched.has(name)) return;
    this.watched.add(name);
    watchFile(name, { interval: POLL_MS, persistent: false }, () => {
      this.reading = this.reading.then(() => this.reload());
    });
  }

  private async reload(): Promise<void> {
    try {
      await this.load();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.fault = error.message;
      console.error(`error: ${error.message}`);
    }
    this.emit('change');
  }
}

const digestOf = (parts: (string | Uint8Array)[]): string =>
  parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('base64url');
