import * as z from 'zod/mini';
import { choice, colour, described, flag, type Hints, hexColour, integer, number, section } from '../../core/fields.ts';
import { byOrder } from '../tree/params.ts';

const sloped = { when: { lengthLaw: ['linear', 'logarithmic'] } };

export const leafSchema = section(
  {
    lobes: described(
      z._default(
        z.int().check(
          z.gte(1),
          z.lte(15),
          z.refine((lobes) => lobes % 2 === 1, 'expected an odd number of lobes'),
        ),
        1,
      ),
      'Main veins that leave the stalk, each with its lobe: an odd number',
      { slider: [1, 15, 2] },
    ),
    nodes: integer(4, 1, 16, 'Nodes on the central vein, each with a pair of secondary veins'),
    falloff: number(0.75, 0.2, 1, 'Nodes on a main vein over those on its neighbour nearer the centre'),
    lobeAngle: number(45, 5, 90, 'Angle between main veins', { unit: '°' }),
    veinAngle: number(50, 10, 90, 'Angle between a secondary vein and its main vein', { unit: '°' }),
    lengthLaw: choice(
      ['logarithmic', 'linear', 'constant'],
      "An edge's length at d edges from its lobe's tip: 1 + slope·log(1 + d), 1 + slope·d, or 1",
    ),
    slope: number(0.6, 0, 4, 'The constant of the length law', sloped),
    jitter: number(0.08, 0, 0.5, 'Random variation of each length, as a share of it'),
    offset: number(0.15, 0, 0.8, 'Shift between the left and right veins of a node, as a share of an edge'),
    width: number(2.4, 0.02, 12, 'A factor on the secondary veins; small values give needles'),
    neck: number(0.5, 0.1, 2, 'A factor on the first edge of each main vein; small values give a broad base'),
    taper: number(0.4, 0, 2, 'How much the secondary veins shorten toward the stalk'),
    point: number(0.5, 0, 2, 'How much they shorten toward the tip, beyond the length law'),
    notch: number(0, 0, 0.95, 'How deeply the margin is cut between secondary veins'),
    smoothing: number(1, 0, 1, 'From a polygonal margin (0) to one of cubic curves (1), in close-up'),
    teeth: number(0, -1, 1, "Angle between the margin's tangents: teeth if positive, bulges if negative"),
    stalk: number(0.12, 0, 0.7, "The stalk's share of the leaf's length"),
    zones: integer(3, 1, 8, 'Nested zones of the colour gradient'),
    homothety: number(0.6, 0.05, 0.98, "The innermost zone's scale about the blade's root"),
    affinity: number(0.5, 0.05, 1, "The innermost zone's narrowing toward the main veins"),
  },
  'The shape of the reference leaf (§7.4.1)',
);

const deciduous = { when: { evergreen: [false] } };

const tints = (initial: string[], most: number, description: string, hints?: Hints) =>
  described(z._default(z.array(hexColour).check(z.minLength(1), z.maxLength(most)), initial), description, hints);

export const windFields = {
  strength: number(0, 0, 1, 'From calm to gale'),
  direction: number(90, -360, 360, 'The azimuth that it blows toward', { unit: '°' }),
  phase: number(0, 0, 1, 'The moment in its cycle of gusts; 1 is the same as 0'),
};

export const foliageSchema = section(
  {
    season: number(
      0.4,
      0,
      1,
      'The year: buds open from 0, spring at 0.15, summer at 0.4, autumn at 0.7, bare from 0.9',
      { ...deciduous, primary: true },
    ),
    density: byOrder([5, 2, 0], 0, 64, 'Sprays on each edge'),
    spray: integer(1, 1, 32, 'Leaves in each spray; 1 in the thesis'),
    size: number(0.36, 0.002, 5, "A leaf's length, stalk included", { unit: 'm', slider: [0.02, 1], primary: true }),
    sizeJitter: number(0.25, 0, 0.9, 'Random variation of each size, as a share of it'),
    dwindle: number(0, 0, 20, 'The distance from the end of a branch over which its leaves get smaller', {
      unit: 'm',
      slider: [0, 2],
    }),
    angle: number(55, 0, 120, 'Angle between a leaf and its twig', { unit: '°' }),
    arrangement: choice(['spiral', 'ranked'], 'Leaves go all round the twig, or lie to its left and right'),
    tumble: number(0.5, 0, 2, 'Random turn of each leaf about its three axes'),
    gravity: number(0.25, -2, 4, 'Downward pull on each leaf'),
    massing: number(0.75, 0, 1, 'How far a leaf is lit as part of its clump, not by its own facing (0, as in §7.4)'),
    wind: section(windFields, 'Wind in the leaves and branches'),
    evergreen: flag(false, 'Keep the summer foliage all year'),
    blossom: flag(false, 'Spring brings five-petalled flowers, which fall before the leaves open', deciduous),
    spring: tints(['#9cc24a'], 2, 'Colours of young leaves, or of blossom', deciduous),
    summer: tints(['#3f7a2e', '#4f8c32', '#669c38'], 3, 'Colours of summer leaves'),
    autumn: tints(['#c99a2e', '#c4702a', '#96502a'], 3, 'Colours of autumn leaves', deciduous),
    fruit: section(
      {
        share: number(0, 0, 1, 'The share of the leafy edges that bear one'),
        size: number(0.08, 0.005, 1, 'Its diameter when ripe', { unit: 'm', slider: [0.01, 0.3] }),
        colour: colour('#cc3a28', 'Its colour in sunlight'),
      },
      'Round fruit, from midsummer to autumn, or all year on an evergreen',
    ),
  },
  'How leaves are placed and coloured (§7.4.2)',
);

export type LeafParams = z.output<typeof leafSchema>;
/** The wind is left out: it moves leaves that are already placed. */
export type FoliageParams = Omit<z.output<typeof foliageSchema>, 'wind'>;
export type WindParams = z.output<typeof foliageSchema>['wind'];
