// A world on its way to another thread. Each part makes the trip once, and is known by its id from then on.
import { isPart } from '../../core/parts.ts';
import { idsToKeep, type World } from '../../world/world.ts';

/** In the outline and within the parts, every part is replaced by `{ partId }`. */
export interface WorldMessage {
  /** Absent if the world is the very one that was sent last. */
  outline?: unknown;
  /** By id: those that the other thread does not hold. */
  parts: Record<string, unknown>;
}

export class WorldSender {
  private held = new Set<string>();
  private last?: World;

  pack(world: World): WorldMessage {
    const parts: WorldMessage['parts'] = {};
    if (world === this.last) return { parts };
    const packed = (value: unknown): unknown => {
      if (!isPart(value)) return mapMembers(value, packed);
      if (!this.held.has(value.id)) parts[value.id] ??= mapMembers(value, packed);
      return { partId: value.id };
    };
    const outline = packed(world);
    this.held = new Set([...idsToKeep(world)].filter((id) => this.held.has(id) || id in parts));
    this.last = world;
    return { outline, parts };
  }
}

export class WorldReceiver {
  private readonly held = new Map<string, unknown>();
  private last?: World;

  unpack({ outline, parts }: WorldMessage): World {
    const { held } = this;
    const unpacked = (value: unknown): unknown => {
      const id = (value as { partId?: string } | undefined)?.partId;
      if (id === undefined) return mapMembers(value, unpacked);
      if (!held.has(id)) held.set(id, mapMembers(parts[id], unpacked));
      return held.get(id);
    };
    if (outline) this.last = unpacked(outline) as World;
    const world = this.last as World;
    keepOnly(held, idsToKeep(world));
    return world;
  }
}

export function keepOnly(byId: Map<string, unknown>, ids: Set<string>): void {
  for (const id of byId.keys()) if (!ids.has(id)) byId.delete(id);
}

/** A list or an object with each member changed. Anything else, typed arrays included, is returned as it is. */
export function mapMembers(value: unknown, change: (member: unknown) => unknown): unknown {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map(change);
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, change(member)]));
}
