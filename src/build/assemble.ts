// A subject set in its place: under a sky, on a ground, in the sun, with a palette.

import type { Scene } from '../scene/schema.ts';
import type { Backdrop } from '../world/backdrop.ts';
import type { Framing } from '../world/camera.ts';
import { fractalNoise } from '../world/noise.ts';
import type { Scenery } from '../world/scenery.ts';
import { bearingOf, fitSunFrame, lightOf, type Sun } from '../world/sun.ts';
import type { World } from '../world/world.ts';
import { type BuildCache, gather } from './cache.ts';
import { shadingOf } from './colours.ts';
import { MaterialList } from './material-list.ts';
import { groundInSeason } from './soils.ts';
import type { BuildContext, BuildOptions, Subject } from './subject.ts';

export function assembleWorld(
  scene: Scene,
  buildSubject: (context: BuildContext) => Subject,
  cache: BuildCache,
  options: BuildOptions,
): World {
  const { subject: kind, backdrop: style, sky, palette, sun, shadows } = scene;
  const materials = new MaterialList();
  const subject = buildSubject({ ...options, scene, cache, materials });
  const shadow = shadows.cast ? subject.shadow : undefined;
  const { colour = groundInSeason(scene.ground.colour, scene.season), ...plane } = subject.ground ?? {};
  const backdrop = backdropOf(scene, subject.framing, plane);
  const softness = palette.dither ? shadows.softness : 0;
  const cascades = subject.scenery.land ? shadows.cascades : 0;
  const world = cache.run(gather<World>, {
    scenery: cache.part(gather<Scenery>, subject.scenery),
    casters: shadow && cache.part(gather<Scenery>, shadow.casters),
    materials: cache.part(tableOf, materials.materials),
    moment: {
      light: cache.run(lightOf, adapted(sun, subject.adaptation)),
      sunFrame: shadow && cache.part(fitSunFrame, bearingOf(sun), shadow.box, shadows.size, softness, cascades),
      ...subject.wind,
    },
    backdrop,
    noise: cache.part(noiseOf, scene.seed),
    shading: cache.part(shadingOf, { subject: kind, backdrop: style, sky, palette }, colour, materials.ramps),
    framing: cache.part(aboveGround, subject.framing, backdrop.ground),
    spareIds: cache.spareIds(),
  });
  cache.sweep();
  return world;
}

/** Shade grows lighter, and what is in the sun stays about as it was. */
const adapted = (sun: Sun, share = 0): Sun => ({
  ...sun,
  ambient: sun.ambient * (1 + share),
  strength: sun.strength * (1 - share / 2),
});

const tableOf = (materials: number[]) => ({ table: Int32Array.from(materials) });

const noiseOf = (seed: number) => ({ texels: fractalNoise(seed) });

/** Where there is a ground plane and no land, the eye stays a little above the plane. */
function aboveGround(framing: Framing, hasGround: boolean): Framing {
  const level = { side: 2, span: 1, altitudes: new Float32Array(4).fill(framing.reach / 200) };
  return { ...framing, floor: framing.floor ?? (hasGround ? level : undefined) };
}

function backdropOf({ backdrop, sky, ground, palette }: Scene, { reach }: Framing, plane: Partial<Backdrop>): Backdrop {
  const bare = {
    ground: false,
    clouds: 0,
    mottle: 0,
    mottleSpan: 1,
    ambient: 0,
    direct: 0,
    hazeDistance: Infinity,
    dither: palette.dither,
  };
  if (backdrop === 'shadow') return { ...bare, ground: true, ambient: 0.07, direct: 100 };
  if (backdrop !== 'sky') return bare;
  return {
    ...bare,
    ground: true,
    clouds: sky.clouds,
    mottle: ground.mottle,
    mottleSpan: 3 * reach,
    ambient: 0.26,
    direct: 0.5,
    hazeDistance: (8 * reach) / sky.haze,
    ...plane,
  };
}
