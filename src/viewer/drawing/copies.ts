// A world can be a hundred megabytes. Its copies are made in the builder's worker and moved from there on, so that the
// page's own thread never copies it.
import { transfer } from 'comlink';
import { idsToKeep, type World } from '../../world/world.ts';
import { keepOnly, mapMembers, type WorldMessage } from './world-message.ts';

/** A world for the page and WebGL2, and its new parts again for the software renderer's worker while that is in use. */
export interface WorldCopies {
  message: WorldMessage;
  secondCopies: WorldMessage['parts'];
}

export function copiesOf(message: WorldMessage, forSoftware: boolean): WorldCopies {
  return moving({ message: copyOf(message), secondCopies: forSoftware ? copyOf(message.parts) : {} });
}

/** Keeps each part's second copy until it is taken, or until the part itself is no longer worth keeping. */
export class CopyCache {
  private readonly byId = new Map<string, unknown>();

  keep(world: World, secondCopies: WorldMessage['parts']): void {
    for (const [id, copy] of Object.entries(secondCopies)) this.byId.set(id, copy);
    keepOnly(this.byId, idsToKeep(world));
  }

  /** The message made of second copies, ready to be moved. A part that has none is copied now. */
  take({ outline, parts }: WorldMessage): WorldMessage {
    const taken = Object.entries(parts).map(([id, part]) => {
      const copy = this.byId.get(id) ?? copyOf(part);
      this.byId.delete(id);
      return [id, copy];
    });
    return moving({ outline: copyOf(outline), parts: Object.fromEntries(taken) });
  }
}

/** Twice as fast as `structuredClone`, which copies every array into a message and out again. */
const copyOf = <T>(value: T): T =>
  (ArrayBuffer.isView(value) ? (value as unknown as Uint8Array).slice() : mapMembers(value, copyOf)) as T;

const moving = <T extends object>(value: T): T => transfer(value, buffersIn(value));

function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(buffersIn) : [];
}
