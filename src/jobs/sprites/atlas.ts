// Where the sprites go on their sheet, and the same in Aseprite's JSON array format, which game engines import.
import type { SpriteParams } from './params.ts';
import { countTimes } from './variants.ts';

export interface Point {
  x: number;
  y: number;
}

export type Atlas = ReturnType<typeof atlasOf>;

/** The last thing that varies runs across: the frames of a sway, or else the directions, seasons, ages, seeds or scenes. */
export function sheetLayout(params: SpriteParams, trees: number) {
  const { width, height, padding, sway, directions, seeds, ages, stump } = params;
  const count = trees * directions * sway;
  const ofSeed = stump ? [ages * countTimes(params) + 1] : [countTimes(params), ages];
  const columns = [sway, directions, ...ofSeed, seeds].find((steps) => steps > 1) ?? trees;
  const cornerOf = (column: number, row: number): Point => ({
    x: padding + column * (width + padding),
    y: padding + row * (height + padding),
  });
  const end = cornerOf(columns, count / columns);
  const corners = Array.from({ length: count }, (_, i) => cornerOf(i % columns, Math.floor(i / columns)));
  return { width: end.x, height: end.y, corners };
}

/** In milliseconds: a frame of a turn, and a whole sway. */
const DURATION = { turn: 100, sway: 1200 };

/**
 * Frames are named 0, 1, 2…, as Phaser expects. Each tree is a tag over its directions; or, if it sways, each direction is
 * a tag over its frames. The pivot is that of a slice named "foot".
 */
export function atlasOf(params: SpriteParams, trees: string[], pivot: Point) {
  const { name, directions, sway, pixelsPerMetre } = params;
  const { width, height, corners } = sheetLayout(params, trees.length);
  const turned = (tree: string) => Array.from({ length: directions }, (_, direction) => `${tree}-${direction}`);
  const tags = sway > 1 && directions > 1 ? trees.flatMap(turned) : trees;
  const length = corners.length / tags.length;
  const size = { w: params.width, h: params.height };
  const whole = { x: 0, y: 0, ...size };
  return {
    frames: corners.map((corner, i) => ({
      filename: String(i),
      frame: { ...corner, ...size },
      rotated: false,
      trimmed: false,
      spriteSourceSize: whole,
      sourceSize: size,
      duration: sway > 1 ? Math.round(DURATION.sway / sway) : DURATION.turn,
    })),
    meta: {
      app: 'ramure',
      version: '1',
      image: `${name}.png`,
      format: 'I8',
      size: { w: width, h: height },
      scale: '1',
      frameTags: tags.map((tag, i) => ({
        name: tag,
        from: i * length,
        to: (i + 1) * length - 1,
        direction: 'forward',
      })),
      slices: [{ name: 'foot', color: '#0000ffff', keys: [{ frame: 0, bounds: whole, pivot }] }],
      pixelsPerMetre,
      sways: sway > 1,
    },
  };
}
