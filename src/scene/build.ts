import type { Backdrop } from '../world/backdrop.ts';
import type { Floor } from '../world/camera.ts';
import { fractalNoise } from '../world/noise.ts';
import { fitSunFrame, lightOf } from '../world/sun.ts';
import type { World } from '../world/world.ts';
import { shadingOf } from './colours.ts';
import { buildLandscape } from './landscape.ts';
import { Memo } from './memo.ts';
import type { Scene } from './schema.ts';
import { buildLeaves, buildPolyhedra, buildTrees } from './specimens.ts';
import { type BuildOptions, RampList, type Subject } from './subject.ts';

const BUILDERS = { tree: buildTrees, leaf: buildLeaves, polyhedra: buildPolyhedra, landscape: buildLandscape };

/**
 * Builds worlds one after another, keeping what a change of scene leaves alone. When only the camera moves, it returns
 * the very same world, unless the level of detail has crossed a step.
 */
export class WorldBuilder {
  private readonly memo = new Memo();

  build(scene: Scene, options: BuildOptions = {}): World {
    const { memo } = this;
    const { subject: kind, backdrop: style, sky, palette, sun, shadows } = scene;
    const ramps = new RampList();
    const { shadowBox, ground, framing: ownFraming, ...parts } = BUILDERS[kind]({ ...options, scene, memo, ramps });

    const { colour = scene.ground.colour, ...plane } = ground ?? {};
    const colours = { subject: kind, backdrop: style, sky, palette };
    const shading = memo.keep('shading', [colours, colour, ramps.ramps], [], () =>
      shadingOf(colours, colour, ramps.ramps),
    );
    const noise = memo.keep('noise', scene.seed, [], () => fractalNoise(scene.seed));
    const softness = palette.dither ? shadows.softness : 0;
    const sunFrame = memo.keep('sun frame', [sun.azimuth, sun.elevation, shadows, softness, shadowBox], [], () =>
      shadowBox && shadows.cast ? fitSunFrame(sun, shadowBox, shadows.size, softness) : undefined,
    );
    const backdrop = backdropOf(scene, ownFraming, plane);
    const { floor, peaks, ...frame } = ownFraming;
    const sources = [
      parts.mesh,
      parts.casters,
      parts.land,
      parts.forest,
      parts.treeImages,
      floor,
      shading,
      noise,
      sunFrame,
    ];
    const world = memo.keep('world', [sun, backdrop, frame], sources, () => {
      const framing = {
        ...frame,
        peaks,
        floor: floor ?? (backdrop.ground ? levelFloor(frame.reach / 200) : undefined),
      };
      return { ...parts, sunFrame, light: lightOf(sun), backdrop, noise, shading, framing };
    });
    memo.sweep();
    return world;
  }
}

export const buildWorld = (scene: Scene, options?: BuildOptions): World => new WorldBuilder().build(scene, options);

function backdropOf(
  { backdrop, sky, ground, palette }: Scene,
  { reach }: Subject['framing'],
  plane: Partial<Backdrop>,
): Backdrop {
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

const levelFloor = (altitude: number): Floor => ({ side: 2, span: 1, altitudes: new Float32Array(4).fill(altitude) });
