// The address: `?scene=oak&view=wipe` to begin with, and from then on `?view=wipe#…`, where the fragment holds the whole
// resolved scene and the settings, deflated. It names nothing that could be fetched.
import * as z from 'zod/mini';
import { InputError, requireAtMost } from '../../core/input-error.ts';
import { withPublicNames } from '../../formats/file-names.ts';
import { parseOrExplain } from '../../scene/faults.ts';
import { isRecord, merge } from '../../scene/merge.ts';
import { resolveScene } from '../../scene/resolve.ts';
import { sceneSchema } from '../../scene/schema.ts';
import type { Size } from '../layout.ts';
import { type Settings, settingsOf, settingsSchema } from '../settings.ts';
import { frameSize } from '../shown.ts';
import type { State } from '../state.ts';
import { valueAt } from './edit.ts';
import { isEqual } from './sharing.ts';
import { FIRST_PRESET, type Work } from './work.ts';

const MAX_CHARACTERS = 100_000;
const MAX_BYTES = 1_000_000;
const MAX_NAME = 80;
const REMEDY = 'Share the scene as a file.';
const SOURCE = { name: 'The link' };

const linkSettings = z.strictObject({
  ...settingsSchema.shape,
  /** The size that fitted the window, in place of the scene's own, and how many times larger than usual its pixels were. */
  fitted: z.optional(sceneSchema.shape.display.def.innerType),
  chunk: z._default(z.int().check(z.gte(1), z.lte(8)), 1),
});

/** A work without its files. */
export interface Link extends Pick<Work, 'scene' | 'origin' | 'fit'> {
  settings: Settings;
  /** The size of the frame in the window where the link was made. */
  pinned?: Size;
}

export async function readLink({ search, hash }: URL | Location): Promise<Link> {
  const query = new URLSearchParams(search);
  const preset = query.get('scene') ?? FIRST_PRESET;
  const isExact = hash.length > 1 && !query.has('scene');
  const held: Record<string, unknown> = isExact
    ? await unpack(hash.slice(1))
    : { name: preset, scene: { extends: preset } };
  const written = { ...(isRecord(held.settings) && held.settings), view: query.get('view') ?? undefined };
  const { fitted, chunk, ...settings } = parseOrExplain(linkSettings, written, SOURCE);
  const resolved = resolveScene(held.scene, SOURCE);
  // In a link from 0.1.0, a landscape's zoom is measured in the fitted frame.
  const isZoomFitted = fitted && resolved.camera.aspect && !valueAt(held.scene, ['camera', 'aspect']);
  const scene = isZoomFitted ? merge(resolved, { camera: { aspect: [fitted.width, fitted.height] } }) : resolved;
  const { camera } = held.home ? resolveScene({ ...(held.scene as object), camera: held.home }, SOURCE) : scene;
  const name = typeof held.name === 'string' ? held.name.slice(0, MAX_NAME) : 'scene';
  return { scene, origin: { name, camera }, fit: fitted || !isExact ? chunk : undefined, settings, pinned: fitted };
}

export async function linkTo(state: State, page: string): Promise<string> {
  const { view, ...settings } = settingsOf(state);
  const { origin, scene, fit } = state.work;
  const held = {
    name: origin.name,
    scene: withPublicNames(scene),
    home: isEqual(origin.camera, scene.camera) ? undefined : origin.camera,
    settings: fit ? { ...settings, chunk: fit, fitted: frameSize(state) } : settings,
  };
  return new URL(`?view=${view}#${await pack(held)}`, page).href;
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
