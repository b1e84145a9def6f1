// Where the sprites go on their sheet, and the same in Aseprite's JSON array format, which game engines import.
import type { SpriteParams } from './params.ts';

export interface Point {
  x: number;
  y: number;
}

export type Atlas = ReturnType<typeof atlasOf>;

/** A row for each tree and a column for each direction. With one direction, the last thing that varies runs across. */
export function sheetLayout({ width, height, padding, directions, seeds, ages, seasons }: SpriteParams) {
  const count = directions * seeds * ages * seasons;
  const columns = [directions, seasons, ages, seeds].find((steps) => steps > 1) ?? 1;
  const cornerOf = (column: number, row: number): Point => ({
    x: padding + column * (width + padding),
    y: padding + row * (height + padding),
  });
  const end = cornerOf(columns, count / columns);
  const corners = Array.from({ length: count }, (_, i) => cornerOf(i % columns, Math.floor(i / columns)));
  return { width: end.x, height: end.y, corners };
}

/** Each tree is a tag over its directions, and the pivot is that of a slice named "foot". */
export function atlasOf(params: SpriteParams, trees: string[], pivot: Point, pixelsPerMetre: number) {
  const { name, directions } = params;
  const { width, height, corners } = sheetLayout(params);
  const size = { w: params.width, h: params.height };
  const whole = { x: 0, y: 0, ...size };
  return {
    frames: corners.map((corner, i) => ({
      filename: `${name} ${trees[Math.floor(i / directions)]} ${i % directions}`,
      frame: { ...corner, ...size },
      rotated: false,
      trimmed: false,
      spriteSourceSize: whole,
      sourceSize: size,
      duration: 100,
    })),
    meta: {
      app: 'ramure',
      version: '1',
      image: `${name}.png`,
      format: 'I8',
      size: { w: width, h: height },
      scale: '1',
      frameTags: trees.map((tree, i) => ({
        name: tree,
        from: i * directions,
        to: (i + 1) * directions - 1,
        direction: 'forward',
      })),
      slices: [{ name: 'foot', color: '#0000ffff', keys: [{ frame: 0, bounds: whole, pivot }] }],
      pixelsPerMetre,
    },
  };
}
