// The wind in a forest: gusts tilt every tree, and those that are drawn from their geometry bend as well.
import { degrees } from '../core/elementary.ts';
import type { Part } from '../core/parts.ts';
import { tiltsInWind } from '../models/leaf/gusts.ts';
import type { WindParams } from '../models/leaf/params.ts';
import { type Flex, poseInWind } from '../models/leaf/wind.ts';
import type { Instances, Sway } from '../world/scenery.ts';
import type { BuildCache } from './cache.ts';
import type { Subject } from './subject.ts';

/** Turned trees share a pose with those that face within half this many degrees of them. */
const TURN_STEP = 45;

/** `largest` is 0 for each model that shows only as images. */
export function windIn(
  cache: BuildCache,
  instances: Part<Instances>,
  models: { wind: WindParams; flex?: () => Part<Flex> }[],
  largest: number[],
): Subject['wind'] {
  const winds = models.map(({ wind }) => wind);
  if (winds.every(({ strength }) => strength === 0)) return undefined;
  const { bearings, poseOf } = cache.run(numberBearings, instances, models.length);
  return {
    poses: bearings.map(({ model, turn }) => {
      const { wind, flex } = models[model];
      if (!flex || wind.strength === 0 || largest[model] === 0) return undefined;
      return cache.part(poseInWind, flex(), { ...wind, direction: wind.direction - turn });
    }),
    sway: cache.part(swayOf, instances, winds, poseOf),
  };
}

/** Each model as it stands unturned, then each way that one is turned. */
function numberBearings({ prototypeOf, rotations }: Instances, models: number) {
  const bearings = Array.from({ length: models }, (_, model) => ({ model, turn: 0 }));
  const poseOf = prototypeOf.map((model, tree) => {
    const turn = (TURN_STEP * Math.round(degrees(rotations[2 * tree]) / TURN_STEP)) % 360;
    const known = bearings.findIndex((bearing) => bearing.model === model && bearing.turn === turn);
    return known >= 0 ? known : bearings.push({ model, turn }) - 1;
  });
  return { bearings, poseOf };
}

const swayOf = ({ placements, prototypeOf }: Instances, winds: WindParams[], poseOf: Uint16Array): Sway => ({
  tilts: tiltsInWind(placements, prototypeOf, winds),
  poseOf,
});
