import type { Bytes } from '../../formats/bytes.ts';
import { asCompanion } from '../../formats/png.ts';
import { encodeJson, encodeLines } from '../../formats/text.ts';
import type { Frame } from '../../world/frame.ts';
import type { SpriteSheet } from './sprites.ts';

/** The files that go beside a sheet, by the ending of their names. */
export function companionsOf(drawn: SpriteSheet, encode: (frame: Frame) => Bytes): Record<string, Bytes> {
  const { atlas, shadows, trunks, crowns, tileset, spriteFrames } = drawn;
  return {
    '.json': encodeJson(atlas),
    ...(shadows && { '-shadow.png': asCompanion(encode(shadows)) }),
    ...(trunks && { '-trunk.png': asCompanion(encode(trunks)) }),
    ...(crowns && { '-crown.png': asCompanion(encode(crowns)) }),
    ...(tileset && { '.tsj': encodeJson(tileset) }),
    ...(spriteFrames && { '.tres': encodeLines([spriteFrames]) }),
  };
}
