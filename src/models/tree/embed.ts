// Gives a topology its place in space. The three angle laws are the paper's; every pull and the crown are ours.
import { vec3 } from 'gl-matrix';
import { cos, hypot, mix, radians, sin } from '../../core/elementary.ts';
import { hash, jitter, random } from '../../core/random.ts';
import { perpendicular, read, type Vec3, vector, write } from '../../core/vector.ts';
import { fillOutline } from './allot.ts';
import { type Guide, Outline, trimToOutline } from './crown.ts';
import { type Lengths, type Lineage, measureLengths } from './laws.ts';
import type { TreeParams } from './params.ts';
import { atOrder, type Topology } from './topology.ts';

const SALT = { gnarl: 11, divergence: 14, clearance: 16 };
const DIVERGENCE_JITTER = 15;

type Turn = [cosine: number, sine: number];
const turnOf = (angle: number): Turn => [cos(radians(angle)), sin(radians(angle))];

/** x, y, z per node, in metres, with the foot at the origin and the highest node at the tree's height. */
export function embed(tree: Topology, lineage: Lineage, params: TreeParams): Float32Array {
  const { count, parent, order, key, boleTop } = tree;
  const { main, side, terminals } = lineage;
  const { geometry, height } = params;
  const lengths = measureLengths(tree, lineage, params);
  const guide = chooseGuide(tree, lineage, lengths, params);
  const turns = biorderTurns(params, order[1]);
  const divergences = Array.from({ length: 16 }, (_, n) =>
    turnOf(geometry.divergence + DIVERGENCE_JITTER * (n / 7.5 - 1)),
  );

  const position = new Float32Array(3 * count);
  // What a mother hands to each daughter: a direction, and the side that the last branch left by.
  const direction = new Float32Array(3 * count);
  const plane = new Float32Array(3 * count);
  const [here, ahead, aside, turned, spare] = Array.from({ length: 5 }, () => vector());

  write(direction, 1, [0, 1, 0]);
  const [east, north] = turnOf(360 * random(key[1], SALT.divergence));
  write(plane, 1, [east, 0, north]);
  let trunk = 1;
  let top = 0;
  for (let node = 1; node < count; node++) {
    const onTrunk = node === trunk;
    if (onTrunk) trunk = main[node];
    read(here, position, parent[node]);
    read(ahead, direction, node);
    if (node > 1) steer(node, onTrunk);
    const scale = guide && node > boleTop ? guide.lead(node, here, ahead) : 1;
    advance(node, scale * lengths.length[node] * (order[node] === 1 && !onTrunk ? geometry.twigLength : 1));
    top = Math.max(top, here[1]);

    if (!main[node]) continue;
    read(aside, plane, node);
    if (side[node]) branch(node, onTrunk);
    else handDown(main[node], ahead);
  }
  const toHeight = height / top;
  for (let n = 0; n < position.length; n++) position[n] *= toHeight;
  return position;

  /** Bends `ahead` by gnarl and by the pulls. */
  function steer(node: number, onTrunk: boolean): void {
    const led = onTrunk ? geometry.leader : 0;
    const gnarl = geometry.gnarl * (node <= boleTop ? 0.35 : order[node] === 1 ? 0.6 : 1) * (1 - 0.9 * led * led);
    const outward = onTrunk ? -led / height : geometry.outward / (hypot(here[0], here[2]) + 1e-6);
    ahead[0] += gnarl * jitter(key[node], SALT.gnarl) + outward * here[0];
    ahead[1] += gnarl * jitter(key[node], SALT.gnarl + 1) * (1 - 0.7 * geometry.flatness);
    ahead[1] += mix(atOrder(geometry.tropism, order[node]), 1, led * led);
    if (!geometry.planar) ahead[2] += gnarl * jitter(key[node], SALT.gnarl + 2) + outward * here[2];
    vec3.normalize(ahead, ahead);
  }

  /** Moves `here` to the end of the edge. A falling edge covers at most half of its way to the floor. */
  function advance(node: number, distance: number): void {
    let rise = ahead[1] * distance;
    if (rise < 0) {
      const floor = geometry.clearance * height * (1 + 0.5 * jitter(key[node], SALT.clearance));
      rise = Math.max(rise, Math.min(0, 0.5 * (floor - here[1])));
    }
    vec3.set(here, here[0] + ahead[0] * distance, here[1] + rise, here[2] + ahead[2] * distance);
    write(position, node, here);
  }

  /** Sets both daughters on their way. */
  function branch(node: number, onTrunk: boolean): void {
    turnPlane(node, onTrunk);
    guide?.divide(node, here, ahead, aside);
    const led = onTrunk ? geometry.leader : 0;
    // A leader has no rival: at its forks the other daughter is a side branch like the rest.
    const forks = order[main[node]] === order[side[node]] && led < 0.5;
    const turn = turns[order[node]][forks ? 0 : order[side[node]]];
    handDown(main[node], lean(turn.main[0], -turn.main[1] * (1 - led)));
    lean(turn.side[0], turn.side[1]);
    if (onTrunk) turned[1] += geometry.sag * (1 - (2 * terminals[node]) / terminals[1]);
    handDown(side[node], turned);
  }

  /** Turns `aside`, the unit vector at right angles to the mother toward which the side branch leaves. */
  function turnPlane(node: number, onTrunk: boolean): void {
    const draw = hash(key[node], SALT.divergence);
    if (geometry.planar) {
      // A shaped tree alternates its sides, which balances it; the paper's takes them at random.
      const sign = (guide ? aside[0] * ahead[1] < aside[1] * ahead[0] : draw & 1) ? 1 : -1;
      vec3.set(aside, sign * ahead[1], -sign * ahead[0], 0);
      return;
    }
    vec3.scaleAndAdd(aside, aside, ahead, -vec3.dot(aside, ahead));
    if (vec3.squaredLength(aside) < 1e-6) perpendicular(aside, ahead);
    const otherSide = aside[0] * ahead[2] > aside[2] * ahead[0] ? -geometry.flatness : geometry.flatness;
    const cosine = divergences[draw & 15][0];
    const sine = divergences[draw & 15][1];
    vec3.cross(spare, ahead, vec3.normalize(aside, aside));
    vec3.scaleAndAdd(aside, vec3.scale(aside, aside, cosine), spare, sine);
    if (onTrunk || geometry.flatness === 0) return;
    const level = vec3.set(spare, ahead[2], 0, -ahead[0]);
    vec3.scale(aside, aside, 1.001 - geometry.flatness);
    vec3.normalize(aside, vec3.scaleAndAdd(aside, aside, level, otherSide));
  }

  function lean(forward: number, sideways: number): Vec3 {
    vec3.scaleAndAdd(turned, vec3.scale(turned, ahead, forward), aside, sideways);
    return turned;
  }

  function handDown(daughter: number, toward: Vec3): void {
    write(direction, daughter, toward);
    write(plane, daughter, aside);
  }
}

function chooseGuide(tree: Topology, lineage: Lineage, lengths: Lengths, params: TreeParams): Guide | undefined {
  if (params.crown.fit === 'none') return undefined;
  const outline = new Outline(params.crown, params.height);
  return params.crown.fit === 'fill'
    ? fillOutline(tree, lineage, lengths, outline, params)
    : trimToOutline(tree, lineage, lengths, outline, params.crown);
}

/** How far each daughter turns from her mother at biorder (k, i), at `[k][i]`; and at a fork, at `[k][0]`. */
function biorderTurns({ geometry }: TreeParams, highest: number): { main: Turn; side: Turn }[][] {
  const fork = turnOf(geometry.forkAngle);
  return Array.from({ length: highest + 1 }, (_, k) =>
    Array.from({ length: k + 1 }, (_, i) => {
      if (i === 0 || k === 1) return { main: fork, side: fork };
      return {
        main: turnOf((geometry.mainAngle * i) / (k - 1)),
        side: turnOf(mix(geometry.limbAngle, geometry.sideAngle, (k - i) / (k - 1))),
      };
    }),
  );
}
