// An atlas in the formats of other tools.
import type { Atlas } from './atlas.ts';

/** A Tiled tileset, as JSON. A tree's first tile has its name, and its frames as an animation if it sways. */
export function tilesetOf({ frames, meta }: Atlas) {
  const [{ frame: first }] = frames;
  const [{ pivot }] = meta.slices[0].keys;
  return {
    app: 'ramure',
    type: 'tileset',
    version: '1.8',
    name: meta.image.replace(/\.png$/, ''),
    image: meta.image,
    imagewidth: meta.size.w,
    imageheight: meta.size.h,
    tilewidth: first.w,
    tileheight: first.h,
    margin: first.x,
    spacing: first.x,
    columns: Math.floor(meta.size.w / (first.w + first.x)),
    tilecount: frames.length,
    // An object then stands with its foot on its point.
    objectalignment: 'bottom',
    tileoffset: { x: first.w / 2 - pivot.x, y: first.h - pivot.y },
    tiles: meta.frameTags.map(({ name, from, to }) => ({
      id: from,
      properties: [{ name: 'name', type: 'string', value: name }],
      ...(meta.sways && {
        animation: frames.slice(from, to + 1).map(({ duration }, at) => ({ tileid: from + at, duration })),
      }),
    })),
  };
}

/** A Godot SpriteFrames with an animation for each tag, in the text format of Godot 3, which Godot 4 converts. */
export function spriteFramesOf({ frames, meta }: Atlas): string[] {
  const animations = meta.frameTags.map(({ name, from, to }) => {
    const own = frames.slice(from, to + 1).map((_, at) => `SubResource( ${from + at + 1} )`);
    return `{ "name": ${JSON.stringify(name)}, "loop": true, "speed": ${1000 / frames[from].duration}, "frames": [ ${own.join(', ')} ] }`;
  });
  return [
    `[gd_resource type="SpriteFrames" load_steps=${frames.length + 2} format=2]`,
    '; "app": "ramure"',
    `[ext_resource path=${JSON.stringify(meta.image)} type="Texture" id=1]`,
    ...frames.flatMap(({ frame: { x, y, w, h } }, at) => [
      `[sub_resource type="AtlasTexture" id=${at + 1}]`,
      'atlas = ExtResource( 1 )',
      `region = Rect2( ${x}, ${y}, ${w}, ${h} )`,
    ]),
    '[resource]',
    `animations = [ ${animations.join(',\n')} ]`,
  ];
}
