import { EventEmitter } from 'node:events';
import { watchFile } from 'node:fs';
import { InputError } from '../params/input-error.ts';
import type { Scene } from '../scene/schema.ts';
import { readInput } from './files.ts';
import { loadScene, type SceneFlags } from './options.ts';

const POLL_MS = 200;

/** A scene that follows its files. It emits "change" after each reading, good or bad. */
export class LiveScene extends EventEmitter {
  /** The last scene that was valid, and the files that were read to make it. */
  current: { scene?: Scene; files: Map<string, Uint8Array> } = { files: new Map() };
  /** Why the last reading failed, if it did. */
  fault?: string;
  private readonly name: string;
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
    this.current = { scene, files };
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
