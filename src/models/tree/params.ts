import * as z from 'zod/mini';
import { between, choice, described, flag, type Hints, integer, number, section } from '../../core/fields.ts';

const MAX_ORDER = 20;
/** How far from 1 a row may sum, which lets shares be written with two decimals. */
const ROW_TOLERANCE = 0.05;

/** One number per Strahler order, from order 1 up. The last serves every higher order. */
export const byOrder = (initial: number[], min: number, max: number, description: string, hints?: Hints) =>
  described(
    z._default(z.array(between(min, max)).check(z.minLength(1), z.maxLength(MAX_ORDER)), initial),
    `${description}, by order from 1 up; the last entry serves all higher orders`,
    hints,
  );

/** Rows of shares that each sum to 1 and pass `faultIn`, which is told the row's number (from 1) and the row count. */
const stochasticMatrix = (faultIn: (row: number[], k: number, rows: number) => string | undefined) =>
  z.array(z.array(between(0, 1))).check(
    z.minLength(1),
    z.maxLength(MAX_ORDER),
    z.superRefine((matrix, context) => {
      for (const [index, row] of matrix.entries()) {
        const sum = row.reduce((total, share) => total + share, 0);
        const fault =
          faultIn(row, index + 1, matrix.length) ??
          (Math.abs(sum - 1) > ROW_TOLERANCE ? `must sum to 1, not ${Number(sum.toFixed(3))}` : undefined);
        if (fault) return context.addIssue({ code: 'custom', path: [index], message: `row ${index + 1} ${fault}` });
      }
    }),
  );

const ramificationMatrix = stochasticMatrix((row, k) => {
  if (row.length !== k) return `must have ${k} ${k === 1 ? 'entry (it is [1])' : 'entries'}, not ${row.length}`;
  return row[k - 1] > 0 ? undefined : 'must end with a share of forks above 0, or its branches would never end';
});

const evolutionMatrix = stochasticMatrix((row, k, rows) => {
  if (row.length !== rows) return `must have ${rows} entries, as the matrix is square, not ${row.length}`;
  return row.slice(0, k - 1).some((share) => share > 0) ? 'must hold only zeros before the diagonal' : undefined;
});

/** A square matrix with these shares from the diagonal rightward. What would pass the last column is added to it. */
const banded = (size: number, band: number[]): number[][] =>
  Array.from({ length: size }, (_, k) => {
    const row = new Array<number>(size).fill(0);
    for (const [ahead, share] of band.entries()) row[Math.min(k + ahead, size - 1)] += share;
    return row;
  });

const ramified = { when: { model: ['ramification'] } };
const evolved = { when: { model: ['evolution'] } };

const topology = section(
  {
    model: choice(['ramification', 'evolution'], 'The kind of matrix that decides how the tree branches'),
    matrix: described(
      z._default(ramificationMatrix, [
        [1],
        [0.6, 0.4],
        [0.25, 0.5, 0.25],
        [0, 0.25, 0.5, 0.25],
        [0, 0, 0.25, 0.5, 0.25],
        [0, 0, 0, 0.375, 0.5, 0.125],
      ]),
      'Ramification matrix: row k gives the shares of order-k nodes with a side branch of order 1 to k − 1, then of forks',
      ramified,
    ),
    order: integer(
      0,
      0,
      MAX_ORDER,
      "The trunk's Strahler order; 0 takes the matrix's last row, and higher orders repeat that row",
      { ...ramified, slider: [0, 11] },
    ),
    sampling: choice(
      ['steady', 'sorted', 'independent'],
      'Give each segment its mean number of side branches, shuffled or from large to small, or draw every node alone',
      ramified,
    ),
    evolution: described(
      z._default(evolutionMatrix, banded(10, [0.5, 0.3, 0.2])),
      'Evolution matrix: a tip of label k forks with the share on the diagonal, or puts out a shoot of a later label',
      evolved,
    ),
    generations: integer(13, 1, 200, 'Generations in the adult', { ...evolved, slider: [1, 20] }),
  },
  'Which branch bears which',
);

const LAWS = ['exponential', 'linear', 'quadratic', 'power'] as const;

const inSpace = { when: { planar: [false] } };

const geometry = section(
  {
    planar: flag(false, 'Keep the tree in the plane z = 0, for the 2D drawings of §7.2'),
    lengthLaw: choice(LAWS, 'How an edge lengthens with its order k: growth^k, k, k² or k^growth'),
    lengthGrowth: number(1.2, 0.25, 4, 'The constant of the length law', {
      when: { lengthLaw: ['exponential', 'power'] },
    }),
    lengths: byOrder([1], 0.01, 100, 'A factor on the length law'),
    lengthJitter: number(0.25, 0, 0.9, 'Random variation of each length, as a share of it'),
    twigLength: number(1, 0.1, 30, "A factor on terminal edges, which may reach beyond the crown's outline"),
    thicknessLaw: choice(
      ['leonardo', ...LAWS],
      'How an edge thickens: as terminals^(1/growth), or with its order k as growth^k, k, k² or k^growth',
    ),
    thicknessGrowth: number(2.2, 1, 4, 'The constant of the thickness law', {
      when: { thicknessLaw: ['leonardo', 'exponential', 'power'] },
    }),
    slenderness: number(4, 0, 100, 'Branches with fewer terminals than about this are thinner than the rule says', {
      when: { thicknessLaw: ['leonardo'] },
    }),
    bole: number(0.2, 0, 0.9, 'Bare trunk, as a share of the height; 0 leaves it to the length law'),
    flare: number(1.6, 1, 4, "The foot's diameter over the trunk's"),
    forkAngle: number(28, 0, 90, 'Turn of both daughters at a fork', { unit: '°', primary: true }),
    mainAngle: number(16, 0, 90, 'Greatest turn of the main daughter beside a side branch', { unit: '°' }),
    sideAngle: number(70, 0, 120, 'Turn of the smallest side branches', { unit: '°' }),
    limbAngle: number(48, 0, 120, "Turn that the largest side branches tend to; 0 in the paper's law", { unit: '°' }),
    divergence: number(137.5, 0, 180, 'Turn of the branching plane from one node to the next', {
      ...inSpace,
      unit: '°',
    }),
    flatness: number(0, 0, 1, 'How far branches spread in level sprays, to left and right in turn'),
    leader: number(0, 0, 1, 'How firmly the trunk runs straight up to a single top'),
    whorl: integer(1, 1, 32, 'Branches that leave the trunk at each level', { slider: [1, 8] }),
    sag: number(0, 0, 2, "How much the trunk's low branches droop and its high ones rise"),
    tropism: byOrder([0.05], -4, 4, 'Upward pull on each edge (downward if negative)'),
    outward: number(0, 0, 1, 'Pull on each edge away from the trunk'),
    gnarl: number(0.35, 0, 1, 'Random turn of each edge', { primary: true }),
    bends: byOrder([0], 0, 8, 'Plain bends that let an edge curve'),
    clearance: number(0.05, 0, 0.9, 'Height that drooping branches stay above, as a share of the whole'),
  },
  'Lengths, thicknesses and angles',
);

const shaped = { when: { fit: ['fill', 'trim'] } };
const filled = { when: { fit: ['fill'] } };

const crown = section(
  {
    fit: choice(
      ['fill', 'trim', 'none'],
      'Share the outline out among the limbs, only shorten branches to it, or let the laws alone decide',
    ),
    width: number(0.9, 0.05, 5, "The outline's width over the tree's height", {
      ...shaped,
      slider: [0.1, 2],
      primary: true,
    }),
    base: number(0.1, -1, 0.9, 'Where the outline starts, as a share of the height; keep it below the bole', shaped),
    widest: number(0.4, 0.02, 0.98, 'Where it is widest, from its base (0) to its top (1)', shaped),
    roundness: number(2, 1, 6, 'Its upper part: 1 is a cone, 2 a dome, more a flat top', shaped),
    stretch: number(6, 1, 8, 'How much a branch may lengthen to reach its place', shaped),
    ragged: number(0.2, 0, 0.9, 'How unevenly branches reach the outline', shaped),
    hollow: number(0.6, 0, 0.9, 'The share of its width that holds limbs but few twigs', filled),
    masses: integer(30, 2, 200, 'Roughly how many masses the twigs and leaves gather into', filled),
    clumping: number(0.45, 0, 0.9, 'How tightly each mass is drawn together', filled),
    pull: number(0.9, 0, 4, 'How firmly each limb makes for its place', filled),
  },
  "The crown's outline",
);

/** The fields of a scene's `tree` section that decide its skeleton. */
export const treeFields = {
  height: number(12, 0.05, 150, "The adult's height. A skeleton from a file keeps its own, unless this is given", {
    unit: 'm',
    slider: [0.5, 40],
    primary: true,
  }),
  diameter: number(0.6, 0.001, 15, "The adult trunk's diameter", { unit: 'm', slider: [0.02, 2.5] }),
  age: number(1, 0, 1, 'From sapling (0) to adult (1)', { primary: true }),
  topology,
  geometry,
  crown,
};

/** The fields that say how a skeleton is read from a file. */
export const tracingFields = {
  up: choice(
    ['auto', 'y', 'z'],
    'The file\'s axis that points up. "auto" goes by its comments, or else the tree\'s shape',
  ),
  unit: choice(
    ['auto', 'm', 'cm', 'mm', 'ft', 'fit'],
    'The file\'s unit. "auto" goes by its comments, or else the tree\'s size; "fit" takes 0.1 to 150 as metres, and scales anything else by a power of ten to between 3 and 30 m',
  ),
};

export type TracingParams = z.output<z.ZodMiniObject<typeof tracingFields>>;
export type TreeParams = z.output<z.ZodMiniObject<typeof treeFields>>;
export type TopologyParams = TreeParams['topology'];
export type GeometryParams = TreeParams['geometry'];
export type CrownParams = TreeParams['crown'];
