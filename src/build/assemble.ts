// A subject set in its place: under a sky, on a ground, in the sun, with a palette.

import { mix } from '../core/elementary.ts';
import { snowedOn } from '../geometry/materials.ts';
import { GROUND_RAMP } from '../geometry/paint.ts';
import type { Ramp } from '../models/palette/shading.ts';
import { FIRST_STARS } from '../models/sky/hours.ts';
import type { Scene } from '../scene/schema.ts';
import { type Backdrop, NO_SNOW } from '../world/backdrop.ts';
import type { Framing } from '../world/camera.ts';
import { fractalNoise } from '../world/noise.ts';
import type { Scenery } from '../world/scenery.ts';
import { bearingOf, fitSunFrame, lightOf } from '../world/sun.ts';
import type { World } from '../world/world.ts';
import { type BuildCache, gather } from './cache.ts';
import { type Conditions, hasCloudRamp, hazeShareOf, hourOf, shadingAt } from './colours.ts';
import { MaterialList, RESERVED_RAMPS } from './material-list.ts';
import { groundInSeason } from './soils.ts';
import type { BuildContext, BuildOptions, Subject } from './subject.ts';
import {
  cloudsIn,
  colouringHeightOf,
  fallingIn,
  gloomOf,
  keyLightIn,
  mistOf,
  SNOW,
  skyOf,
  sunOf,
  sunshadeOf,
} from './weather.ts';

export function assembleWorld(
  scene: Scene,
  buildSubject: (context: BuildContext) => Subject,
  cache: BuildCache,
  options: BuildOptions,
): World {
  const { palette, shadows, weather } = scene;
  const materials = new MaterialList(cache);
  const subject = buildSubject({ ...options, scene, cache, materials });
  const { framing, scenery, water } = subject;
  const shadow = shadows.cast ? subject.shadow : undefined;
  const { colour = groundInSeason(scene.ground.colour, scene.season), ...plane } = subject.ground ?? {};
  const snowRamp = weather.snow > 0 ? (subject.snowRamp ?? materials.ramp('snow', SNOW, 1.5)) : 0;
  const { shading, sky } = paintOf(scene, cache, subject, colour, materials.ramps);
  const backdrop = backdropOf(scene, framing, { sky, snowRamp }, plane);
  const softness = palette.dither ? shadows.softness : 0;
  const cascades = scenery.land ? shadows.cascades : 0;
  const world = cache.run(gather<World>, {
    scenery: cache.part(gather<Scenery>, scenery),
    casters: shadow && cache.part(gather<Scenery>, shadow.casters),
    materials: cache.part(tableOf, materials.materials, snowRamp, weather.snow),
    moment: {
      light: cache.run(lightOf, sunOf(scene, subject.adaptation)),
      sunFrame:
        shadow && cache.part(fitSunFrame, bearingOf(keyLightIn(scene)), shadow.box, shadows.size, softness, cascades),
      ...subject.wind,
    },
    backdrop,
    water: water?.surface,
    sunshade: sunshadeOf(scene, framing),
    mist: mistOf(scene, framing, subject.lakeLevel),
    falling: fallingIn(scene),
    noise: cache.part(noiseOf, scene.seed),
    shading,
    framing: cache.part(aboveGround, framing, backdrop.ground),
    spareIds: cache.spareIds(),
  });
  cache.sweep();
  return world;
}

/** The palette, and the sky whose ramps it holds. */
function paintOf(scene: Scene, cache: BuildCache, { water }: Subject, groundColour: string, ramps: Ramp[]) {
  const { subject, backdrop, palette, sun, weather } = scene;
  const { drift, shadows, ...sky } = { ...scene.sky, clouds: cloudsIn(scene) };
  const params = { subject, backdrop, sky, palette };
  const height = colouringHeightOf(scene);
  const hasLights = sun.hours && backdrop === 'sky';
  const conditions: Conditions = {
    gloom: gloomOf(scene),
    isMisty: weather.mist > 0,
    hasLights,
    hasStars: hasLights && height < FIRST_STARS,
    falling: weather.rain + weather.snowfall === 0 ? undefined : weather.rain > weather.snowfall ? 'rain' : 'snow',
    water: water?.colours,
  };
  const hour = hourOf(params, height, conditions.gloom);
  const afterOwn = RESERVED_RAMPS + ramps.length;
  return {
    shading: shadingAt(cache, height, params, groundColour, ramps, conditions),
    sky: skyOf(scene, hour, {
      haze: hazeShareOf(hour, conditions.isMisty),
      cloudRamp: hasCloudRamp(params) ? afterOwn : 0,
      lightsRamp: hasLights ? afterOwn + Number(hasCloudRamp(params)) : 0,
    }),
  };
}

const tableOf = (materials: number[], snowRamp: number, snow: number) => ({
  table: Int32Array.from(materials, (material) => (snow > 0 ? snowedOn(material, snowRamp, snow) : material)),
});

const noiseOf = (seed: number) => ({ texels: fractalNoise(seed) });

/** Where there is a ground plane and no land, the eye stays a little above the plane. */
function aboveGround(framing: Framing, hasGround: boolean): Framing {
  const level = { side: 2, span: 1, altitudes: new Float32Array(4).fill(framing.reach / 200) };
  return { ...framing, floor: framing.floor ?? (hasGround ? level : undefined) };
}

function backdropOf(
  { backdrop, sky, ground, palette, weather }: Scene,
  { reach }: Framing,
  own: Pick<Backdrop, 'sky' | 'snowRamp'>,
  plane: Partial<Backdrop>,
): Backdrop {
  const bare = {
    ...own,
    ground: false,
    groundRamp: GROUND_RAMP,
    snowLine: NO_SNOW,
    mottle: 0,
    mottleSpan: 1,
    ambient: 0,
    direct: 0,
    hazeDistance: Infinity,
    dither: palette.dither,
  };
  if (backdrop === 'shadow') return { ...bare, ground: true, ambient: 0.07, direct: 100 };
  if (backdrop !== 'sky') return bare;
  const open = {
    ...bare,
    ground: true,
    snowLine: weather.snow > 0 ? Math.round(mix(70, -170, weather.snow)) : NO_SNOW,
    mottle: ground.mottle,
    mottleSpan: 3 * reach,
    ambient: 0.26,
    direct: 0.5,
    hazeDistance: (8 * reach) / sky.haze,
    ...plane,
  };
  return { ...open, hazeDistance: open.hazeDistance / (1 + 1.5 * weather.rain + weather.snowfall) };
}
