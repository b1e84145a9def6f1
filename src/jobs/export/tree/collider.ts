import { heading, type Vec3, vector } from '../../../core/vector.ts';
import type { ColouredMesh } from '../../../formats/glb.ts';
import type { Branch } from '../../../geometry/branches.ts';
import { PartBuilder } from './part-builder.ts';

const SIDES = 8;
/** In metres: the collider follows the trunk no higher than a player jumps. */
const HIGHEST = 3;

/** A convex prism round the trunk's lower part. */
export function meshCollider({ rings }: Branch): ColouredMesh {
  const [foot] = rings;
  const top =
    rings.find(({ centre }) => centre[1] > HIGHEST) ??
    rings.reduce((best, ring) => (ring.centre[1] > best.centre[1] ? ring : best));
  const share = Math.min(HIGHEST / (top.centre[1] - foot.centre[1]), 1);
  const radius = rings.find(({ place }) => place >= 0.5)?.radius ?? foot.radius;
  const builder = new PartBuilder();
  const [low, high] = [0, Math.max(share, 0)].map((up) =>
    Array.from({ length: SIDES }, (_, side) => {
      const normal = heading((360 * side) / SIDES, 0);
      const position = foot.centre.map((from, axis) => from + up * (top.centre[axis] - from) + radius * normal[axis]);
      return builder.vertex({ position: position as Vec3, normal, colour: vector(1, 1, 1), uv: [0, 0] });
    }),
  );
  for (const side of low.keys())
    builder.polygon(low[side], low[(side + 1) % SIDES], high[(side + 1) % SIDES], high[side]);
  builder.polygon(...high);
  builder.polygon(...low.toReversed());
  return { ...builder.finish('collider', false), uvs: undefined };
}
