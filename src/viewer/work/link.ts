// The address: `?scene=oak&view=wipe` to begin with, and from then on `?view=wipe#…`, where the fragment holds the whole
// resolved scene and the settings, deflated. It names nothing that could be fetched.
import { withPublicNames } from '../../formats/file-names.ts';
import { InputError, requireAtMost } from '../../params/input-error.ts';
import { parseOrExplain } from '../../scene/faults.ts';
import { isRecord } from '../../scene/merge.ts';
import { resolveScene } from '../../scene/resolve.ts';
import type { Scene } from '../../scene/schema.ts';
import { type Settings, settingsOf, settingsSchema } from '../settings.ts';
import type { State } from '../state.ts';
import { FIRST_PRESET } from './work.ts';

const MAX_CHARACTERS = 100_000;
const MAX_BYTES = 1_000_000;
const MAX_NAME = 80;
const REMEDY = 'Share the scene as a file.';
const SOURCE = { name: 'The link' };

export interface Link {
  name: string;
  scene: Scene;
  settings: Settings;
  /** Whether it came from a fragment, which fixes the frame's size too. */
  isExact: boolean;
}

export async function readLink({ search, hash }: URL | Location): Promise<Link> {
  const query = new URLSearchParams(search);
  const preset = query.get('scene') ?? FIRST_PRESET;
  const isExact = hash.length > 1 && !query.has('scene');
  const { name, scene, settings } = isExact
    ? await unpack(hash.slice(1))
    : { name: preset, scene: { extends: preset }, settings: {} };
  const view = query.get('view') ?? undefined;
  return {
    name: typeof name === 'string' ? name.slice(0, MAX_NAME) : 'scene',
    scene: resolveScene(scene, SOURCE),
    settings: parseOrExplain(settingsSchema, { ...(isRecord(settings) && settings), view }, SOURCE),
    isExact,
  };
}

export async function linkTo(state: State, page: string): Promise<string> {
  const { view, ...settings } = settingsOf(state);
  const { origin, scene } = state.work;
  return new URL(`?view=${view}#${await pack({ name: origin.name, scene: withPublicNames(scene), settings })}`, page)
    .href;
}

async function pack(value: object): Promise<string> {
  const text = new Blob([JSON.stringify(value)]);
  requireAtMost(MAX_BYTES, text.size, 'bytes for a link', REMEDY);
  const deflated = await new Response(text.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const packed = btoa(Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join(''));
  requireAtMost(MAX_CHARACTERS, packed.length, 'characters for a link', REMEDY);
  return packed.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

async function unpack(packed: string): Promise<Record<string, unknown>> {
  requireAtMost(MAX_CHARACTERS, packed.length, 'characters in the link', REMEDY);
  let size = 0;
  let value: unknown;
  // Counting as it inflates stops a small link from unfolding into gigabytes.
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_BYTES) output.terminate();
      else output.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll('-', '+').replaceAll('_', '/')), (c) => c.charCodeAt(0));
    const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
    value = await new Response(inflated.pipeThrough(counter)).json();
  } catch {
    requireAtMost(MAX_BYTES, size, 'bytes in the link', REMEDY);
  }
  if (!isRecord(value)) throw new InputError('The link is damaged: it may have been cut short when it was copied.');
  return value;
}
