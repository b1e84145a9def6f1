import { mix } from '../../core/elementary.ts';
import { fromHex, hexOfBytes } from './colour.ts';

/** The colour `share` of the way from one to another. */
export function blend(from: string, to: string, share: number): string {
  const target = fromHex(to);
  return hexOfBytes(fromHex(from).map((channel, i) => Math.round(mix(channel, target[i], share))));
}
