// A landscape over the years, which §8.3 speaks of.
import { random } from '../../core/random.ts';
import { canopy, type Forest, placeKey } from './forest.ts';
import type { Relief } from './relief.ts';
import { yearOfArrival } from './years.ts';

/** The trees that stand after so many years, each with its age. */
export function forestAfter(forest: Forest, relief: Relief, spans: number[], years: number): Forest {
  const quickest = Math.min(...spans);
  const ages = forest.lateness.map((lateness, tree) => {
    const span = spans[forest.kind[tree]];
    const luck = random(placeKey(forest.position, tree), 0);
    return Math.min((years - yearOfArrival(lateness, luck, span - quickest)) / span, 1);
  });
  const stands = (_: number, tree: number) => ages[tree] > 0;
  const position = forest.position.filter((_, at) => ages[Math.floor(at / 3)] > 0);
  const age = ages.filter(stands);
  return {
    position,
    lateness: forest.lateness.filter(stands),
    kind: forest.kind.filter(stands),
    scale: forest.scale.filter(stands),
    age,
    spacing: forest.spacing,
    wooded: canopy(relief, position, forest.spacing, age),
  };
}
