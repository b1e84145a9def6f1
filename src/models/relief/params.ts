import * as z from 'zod/mini';
import { between, choice, described, integer, number } from '../../core/fields.ts';

const coordinate = between(-1e6, 1e6);

export const place = z.tuple([coordinate, coordinate]);

const lake = z.strictObject({
  at: described(z.tuple(place.def.items), 'Its middle: x and z', { unit: 'm' }),
  radius: described(between(1, 100_000), 'About how far its shore is from there', { unit: 'm', slider: [20, 800] }),
});

export const reliefFields = {
  facets: integer(131_072, 2_000, 2_000_000, 'About how many triangles the map has', {
    slider: [2_000, 500_000],
    primary: true,
  }),
  size: number(3000, 10, 1_000_000, 'Length of the map’s side. A survey brings its own', {
    unit: 'm',
    slider: [1000, 8000],
  }),
  height: number(600, 0.1, 30_000, 'Altitude of the highest summit. A survey brings its own', {
    unit: 'm',
    slider: [50, 1500],
    primary: true,
  }),
  edge: choice(
    ['auto', 'sink', 'cut'],
    'How the map ends: sinking into the sea or plain, or at a vertical cut. "auto" cuts files and sinks the rest',
  ),
  sea: choice(
    ['auto', 'zero', 'survey', 'none'],
    'Where a file has its sea: where the grid shows one; at or below 0 m, or black; the same, but never in a heightmap; or nowhere',
  ),
  seaLevel: number(0, 0, 0.8, 'Share of the land’s height that is drowned, which turns valleys into inlets'),
  valley: number(0.8, 0, 1, 'How strongly one main valley, open to the south, parts the mountains', { primary: true }),
  dome: number(0, 0, 1, 'From ranges spread over the map (0) to one central mountain with a ragged coast (1)'),
  ruggedness: number(0.5, 0, 1, 'From plain slopes (0) to crags and gullies (1)', { primary: true }),
  rounding: number(0, 0, 1, 'From sharp crests (0) to rolling hills (1)'),
  floors: number(0.5, 0, 1, 'Width of the flat floors beside big rivers'),
  plateau: number(0, 0, 0.9, 'Share of the mountains’ height that is planed off into a tableland'),
  terraces: integer(0, 0, 12, 'Number of cliff bands, with benches between them'),
  rivers: number(0.5, 0, 1, 'From no rivers (0) to a stream in every gully (1)', { primary: true }),
  riverWidth: number(16, 0.5, 500, 'Width of the river of highest order. Each order below is narrower', {
    unit: 'm',
    slider: [2, 60],
  }),
  waters: choice(
    ['natural', 'thesis'],
    'Rivers that curve in their beds, and water that reflects and foams; or two triangles an edge, in flat paint',
  ),
  lakes: described(
    z.prefault(z.array(lake).check(z.maxLength(64)), []),
    'Lakes placed one by one. Each gets a basin, and the level of the ground there',
  ),
  hollows: number(0, 0, 1, 'How many of the land’s hollows hold a lake: from none to all but the shallowest'),
};

const name = z.string().check(z.minLength(1));

const speciesFields = {
  preset: described(z.optional(name), 'The name of a species preset'),
  file: described(z.optional(name), 'In place of a preset: a file, as for a listed tree'),
  share: number(1, 0, 1000, 'Its part of the forest, relative to the other species’ shares'),
  scale: number(1, 0.05, 20, 'Multiplies the size of its trees', { slider: [0.5, 2] }),
};

const species = z
  .strictObject(speciesFields)
  .check(z.refine(({ preset, file }) => preset ?? file, 'expected a "preset" or a "file"'));

const patch = z.strictObject({
  at: described(z.tuple(place.def.items), 'Its centre: x and z', { unit: 'm' }),
  radius: described(between(0.1, 100_000), 'Its radius', { unit: 'm' }),
  density: number(0, 0, 1, 'From cleared (0) to a full stand (1)'),
});

export const forestFields = {
  count: integer(0, 0, 500_000, 'Number of trees. Fewer are planted only when the rules leave no room', {
    slider: [0, 100_000],
    primary: true,
  }),
  species: described(
    z.prefault(z.array(species).check(z.minLength(1), z.maxLength(16)), [{ preset: 'fir' }]),
    'The mix of species, listed from the valley floor to the heights',
  ),
  zoning: number(0.6, 0, 1, 'From species in patches anywhere (0) to belts by altitude (1)'),
  minAltitude: number(0, 0, 1, 'Lowest ground with trees, as a share of the summit’s altitude'),
  maxAltitude: number(0.55, 0, 1, 'The tree line, as a share of the summit’s altitude'),
  maxSlope: number(42, 0, 90, 'Steepest ground with trees', { unit: '°' }),
  minWaterDistance: number(3, 0, 1000, 'Room left between a trunk and a river’s bank or the shore', {
    unit: 'm',
    slider: [0, 100],
  }),
  maxWaterDistance: number(100_000, 1, 100_000, 'Farthest that a tree stands from a river or the shore', {
    unit: 'm',
    slider: [10, 1000],
  }),
  spacing: number(9, 2, 200, 'Distance between trees in a stand. Closer trees leave wider clearings', {
    unit: 'm',
    slider: [4, 40],
  }),
  scatter: number(0.3, 0, 1, 'From stands with sharp edges (0) to trees strewn evenly (1)'),
  patches: described(
    z.prefault(z.array(patch).check(z.maxLength(20_000)), []),
    'Discs in which the forest is cleared or thickened, whatever the rules say. Each covers those before it',
  ),
};

export type ReliefParams = z.output<z.ZodMiniObject<typeof reliefFields>>;
export type ForestParams = z.output<z.ZodMiniObject<typeof forestFields>>;
