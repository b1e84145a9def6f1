// A world can be a hundred megabytes. Its copies are made in the builder's worker and moved from there on, so that the
// page's own thread never copies it.
import { transfer } from 'comlink';
import type { World } from '../../world/world.ts';

/** Parts of a world for the page and WebGL2, and again for the software renderer's worker while that is in use. */
export interface WorldCopies {
  parts: Partial<World>;
  secondCopies: Partial<World>;
}

export function copiesOf(parts: Partial<World>, forSoftware: boolean): WorldCopies {
  return moving({ parts: copyOf(parts), secondCopies: forSoftware ? copyOf(parts) : {} });
}

/** Keeps each part's second copy for as long as the part itself is in use. */
export class CopyCache {
  private readonly ofPart = new WeakMap<object, unknown>();

  keep({ parts, secondCopies }: WorldCopies): void {
    for (const [name, part] of Object.entries(parts))
      if (part) this.ofPart.set(part, secondCopies[name as keyof World]);
  }

  /** The parts' second copies, ready to be moved. A part that has none is copied now. */
  take(parts: Partial<World>): Partial<World> {
    const taken = Object.entries(parts).map(([name, part]) => {
      const copy = this.ofPart.get(part) ?? copyOf(part);
      this.ofPart.delete(part);
      return [name, copy];
    });
    return moving(Object.fromEntries(taken));
  }
}

/** Twice as fast as `structuredClone`, which copies every array into a message and out again. */
function copyOf<T>(value: T): T {
  if (typeof value !== 'object' || value === null) return value;
  if (ArrayBuffer.isView(value)) return (value as unknown as Uint8Array).slice() as T;
  if (Array.isArray(value)) return value.map(copyOf) as T;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, copyOf(part)])) as T;
}

const moving = <T extends object>(value: T): T => transfer(value, buffersIn(value));

function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(buffersIn) : [];
}
