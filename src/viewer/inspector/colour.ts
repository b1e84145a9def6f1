// A palette entry in words.
import { hexOfBytes } from '../../models/palette/colour.ts';
import type { Frame } from '../../world/frame.ts';

const channelsOf = ({ palette }: Frame, index: number): number[] => [...palette.subarray(3 * index, 3 * index + 3)];

export function hexOf(frame: Frame, index: number): string {
  if (index === frame.transparentIndex) return 'transparent';
  return hexOfBytes(channelsOf(frame, index));
}

/** As the 8514/A held it: from 0 to 63 a channel. */
export const sixBitsOf = (frame: Frame, index: number): string =>
  channelsOf(frame, index)
    .map((channel) => channel >> 2)
    .join(' ');
