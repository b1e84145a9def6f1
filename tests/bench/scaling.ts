// How time and memory grow with the size of a scene.

import { merge } from '../../src/scene/merge.ts';
import type { Cost } from './alone.ts';
import { counted, once } from './measure.ts';
import { alone } from './places.ts';
import type { Row } from './row.ts';

const OAK = { extends: 'oak' };
const LAND = { extends: 'valley', forest: { count: 10_000, spacing: 4 } };

export const scalingRows: Row[] = [
  memory('oak', OAK, 200),
  memory(
    'valley of 2,000,000 facets and 100,000 trees',
    merge(LAND, { relief: { facets: 2_000_000 }, forest: { count: 100_000 } }),
    1500,
  ),
  ...tenfold('branchements', { ...OAK, tree: { foliage: { season: 1 } } }, { tree: { topology: { order: 9 } } }),
  ...tenfold(
    'leaves',
    { ...OAK, tree: { foliage: { density: [4, 1, 0] } } },
    { tree: { foliage: { density: [40, 10, 0] } } },
  ),
  ...tenfold('pixels', OAK, { display: { width: 3238, height: 2429 } }),
  ...tenfold('facets', { ...LAND, relief: { facets: 131_072 } }, { relief: { facets: 1_310_720 } }),
  ...tenfold('trees', LAND, { forest: { count: 100_000 } }),
];

function memory(name: string, scene: object, under: number): Row {
  function ours() {
    const { megabytes, counts } = alone(scene);
    const note = counts.trees
      ? `${counted(counts.facets, 'facets above water')}, ${counted(counts.trees, 'trees')}`
      : undefined;
    return { value: megabytes, note };
  }
  return { name: `peak memory, ${name}`, unit: 'MB', ours, target: { under } };
}

/** A count cannot always be set exactly, so the growth that was measured is brought to a tenfold step, as a power law. */
function tenfold(what: keyof Cost['counts'], scene: { extends: string }, changes: object): Row[] {
  const medianOf = (own: object) =>
    [alone(own), alone(own), alone(own)].sort((a, b) => a.milliseconds - b.milliseconds)[1];
  const costs = once(() => [medianOf(scene), medianOf(merge(scene, changes))]);
  const row = (name: string, cost: 'milliseconds' | 'addedMegabytes', unit: string): Row => ({
    name: `${name} at ten times the ${what}, ${scene.extends}`,
    unit: '×',
    target: { under: what === 'leaves' && cost === 'addedMegabytes' ? 2 : 12 },
    ours() {
      const [usual, large] = costs();
      return {
        value: (large[cost] / usual[cost]) ** (1 / Math.log10(large.counts[what] / usual.counts[what])),
        note: [usual, large]
          .map((one) => `${counted(one[cost], unit)} for ${counted(one.counts[what], what)}`)
          .join('; '),
      };
    },
  });
  return [row('time', 'milliseconds', 'ms'), row('memory', 'addedMegabytes', 'MB')];
}
