// From a G-buffer to palette indices: the twin of src/render/software/shade.ts.

import { NOISE_STRIDE } from '../../world/backdrop.ts';
import { MOST_MAPS } from '../../world/cascades.ts';
import type { ShadePass } from '../../world/plan.ts';
import { type Projection, windowOf } from '../../world/projection.ts';
import type { World } from '../../world/world.ts';
import { type ProgramName, type Uniforms, withFlags } from './programs.ts';
import { Table } from './table.ts';
import { Target } from './target.ts';
import { projectionUniforms, scissor, structUniforms } from './uniforms.ts';
import type { Uploads } from './uploads.ts';

/** What a world or a pass has, of the things that call for another program. */
type Features = Pick<World, 'backdrop' | 'shading'> & Partial<Record<'sunshade' | 'water' | 'mist' | 'falls', unknown>>;

const shadeProgram = ({ backdrop: { sky }, shading, sunshade, water, mist, falls }: Features, hasCascades: boolean) =>
  withFlags('shade', {
    CASCADES: hasCascades,
    LIGHTS: sky.lightsRamp > 0,
    FLOWING: sky.flow[5] !== 0,
    SUNSHADE: sunshade,
    WET: water,
    MISTY: mist,
    FALLING: falls,
    OVERLAID: shading.overlays.length > 0,
  });

const backdropProgram = ({ backdrop: { sky } }: Features) => withFlags('backdrop', { FLOWING: sky.flow[5] !== 0 });

/** Those that a world's frames can call for. */
export function programsToShade(world: World): ProgramName[] {
  const { backdrop, shading, sunshade, water, mist, falling, moment } = world;
  return (moment.sunFrame?.cascades ? [false, true] : [false]).flatMap((hasCascades) => [
    shadeProgram({ ...world, falls: falling }, hasCascades),
    backdropProgram(world),
    ...(water?.mirrors ? [shadeProgram({ backdrop, shading, sunshade, mist }, hasCascades)] : []),
    ...(mist ? [withFlags('mist', { CASCADES: hasCascades })] : []),
  ]);
}

export class ShadingPass {
  private readonly gl: WebGL2RenderingContext;
  private readonly uploads: Uploads;
  private readonly coverWith: (program: ProgramName, uniforms: Uniforms) => void;
  private readonly rowTable: Table;
  private readonly waterTable: Table;
  /** Of each, the picture's and then the mirror's. */
  private readonly backdrops: Target[];
  private readonly mistSums: Target[];

  constructor(gl: WebGL2RenderingContext, uploads: Uploads, coverWith: ShadingPass['coverWith']) {
    this.gl = gl;
    this.uploads = uploads;
    this.coverWith = coverWith;
    this.rowTable = new Table(gl, '4 words');
    this.waterTable = new Table(gl, '4 words');
    this.backdrops = [new Target(gl, 'words'), new Target(gl, 'words')];
    this.mistSums = [new Target(gl, 'words'), new Target(gl, 'words')];
  }

  /** `maps` has MOST_MAPS shadow maps, of which some may be unused. The picture in a mirror has no `mirror` of its own. */
  execute(
    target: Target,
    pass: ShadePass,
    projection: Projection,
    gBuffer: Target,
    maps: Target[],
    mirror?: Target,
  ): void {
    const { gl, uploads } = this;
    const [samples, mistSums] = [this.backdrops, this.mistSums].map((targets) => targets[mirror ? 0 : 1]);
    const { rows, groundSunlight, haze, dither, shadows, noise, shading, backdrop, sky, sunshade, water, mist, falls } =
      pass;
    const shared: Uniforms = {
      ...projectionUniforms(projection),
      ...structUniforms('u_sky', sky),
      u_noise: uploads.table(noise, 'texels', 'word'),
      u_rows: this.rowTable.fill(rows),
      u_flow: backdrop.sky.flow.slice(0, 4),
      u_flowWeights: backdrop.sky.flow.slice(4),
    };
    const [, top, , bottom] = windowOf(projection);
    gl.scissor(0, top, projection.width, bottom - top);
    samples.bind(Math.ceil(projection.width / NOISE_STRIDE), projection.height);
    this.coverWith(backdropProgram(pass), shared);
    for (let place = 0; place < MOST_MAPS; place++) {
      const lookup = shadows.at(place);
      shared[`u_shadowMap${place}`] = maps[place].texture;
      shared[`u_shadow${place}`] = lookup ? { ...lookup, size: maps[place].width } : { size: 0, from: 2 };
    }
    if (mist) {
      gl.scissor(0, 0, 2 * mist.columns, mist.rows);
      mistSums.bind(2 * mist.columns, mist.rows);
      this.coverWith(withFlags('mist', { CASCADES: shadows.length > 1 }), {
        ...shared,
        ...structUniforms('u_mist', mist),
        u_layers: mist.layers,
      });
    }
    target.bind(projection.width, projection.height);
    scissor(gl, projection);
    this.coverWith(shadeProgram(pass, shadows.length > 1), {
      ...shared,
      u_gBuffer: gBuffer.texture,
      u_backdrop: samples.texture,
      u_shadeTable: uploads.table(shading, 'table', 'byte'),
      u_overlays: uploads.table(shading, 'overlays', 'byte'),
      u_haze: haze ?? 0,
      u_hazy: haze !== undefined,
      u_groundSunlight: groundSunlight,
      u_groundRamp: backdrop.groundRamp,
      u_snowRamp: backdrop.snowRamp,
      u_snowLine: backdrop.snowLine,
      u_dither: dither,
      ...structUniforms('u_sunshade', sunshade),
      ...(water && {
        ...structUniforms('u_water', water),
        u_waterRows: this.waterTable.fill(water.rows),
        u_mirror: mirror?.texture,
      }),
      ...(mist && { ...structUniforms('u_mist', mist), u_mistSums: mistSums.texture }),
      ...(falls && { u_falls: falls }),
    });
  }

  dispose(): void {
    for (const part of [this.rowTable, this.waterTable, ...this.backdrops, ...this.mistSums]) part.dispose();
  }
}
