// Ours: sites are spread evenly through the crown, and each branchement shares its sites between its daughters in
// proportion to their terminals. Every limb then makes for its own plot, so that whatever the topology the crown
// is full and balanced, and no two limbs want the same place.
import { vec3 } from 'gl-matrix';
import { clamp, hypot, radians, tan } from '../../core/elementary.ts';
import { jitter, random } from '../../core/random.ts';
import { heading, type Vec3, vector } from '../../core/vector.ts';
import type { Guide, Outline } from './crown.ts';
import type { Lengths, Lineage } from './laws.ts';
import type { CrownParams, TreeParams } from './params.ts';
import type { Topology } from './topology.ts';

const SALT = { sites: 17, ragged: 15 };
const TERMINALS_PER_SITE = 8;
const SITES = { least: 32, most: 600 };
/** Multiples of these, modulo 1, fill a cube evenly (Roberts's R3 sequence). */
const STEPS = [0.8191725133961645, 0.6710436067037893, 0.5497004779019703];
/** The gap that the trunk rises through, over the hollow's width. */
const OPENING = 0.7;
const GOLDEN_ANGLE = 137.5;
/** How far down a sphere of radius 1 a mass's dome goes. */
const DOME_DEPTH = 1.5;
const LEAST_SCALE = 0.2;
/** The smallest mass of foliage, over the largest. */
const LEAST_MASS = 0.18;
/** The share of the way still to go that one edge may add to its length. */
const MOST_CATCH_UP = 0.5;

/** A run of sites, with their centre and their mean squared distance from it. */
interface Plot {
  first: number;
  end: number;
  centre: Vec3;
  variance: number;
}

export function fillOutline(
  { count, parent, order, key, pieces, boleTop }: Topology,
  { main, side, terminals }: Lineage,
  { length, toTip }: Lengths,
  outline: Outline,
  { crown, geometry }: TreeParams,
): Guide {
  const wanted = clamp(Math.round(terminals[1] / TERMINALS_PER_SITE), SITES.least, SITES.most);
  const sites = scatterSites(outline, crown, wanted, geometry.planar, key[1]);
  const sitesPerMass = (1.5 * wanted) / crown.masses;
  const score = new Float64Array(wanted);
  const ranked = new Float64Array(wanted);
  const plots = [measure(sites, 0, wanted)];
  /** Each node's plot. −1 for twigs too small to get a site, which follow the laws alone. */
  const plotOf = new Int32Array(count).fill(-1, boleTop + 1);
  const toward = vector();
  const opening = tan(radians(clamp(geometry.limbAngle, 15, 80)));

  return {
    lead(node, here, ahead) {
      if (!side[parent[node]]) plotOf[node] = plotOf[parent[node]];
      if (plotOf[node] < 0 || order[node] === 1) return 1;
      const plot = plots[plotOf[node]];
      vec3.subtract(toward, plot.centre, here);
      const distance = Math.sqrt(vec3.squaredLength(toward) + plot.variance) + 1e-9;
      vec3.normalize(ahead, vec3.scaleAndAdd(ahead, ahead, toward, crown.pull / distance));
      // A branch still far from its plot hurries there, so that it divides at a natural angle, not like a broom.
      const standOff = Math.max(Math.sqrt(plot.variance) / opening, toTip[node]);
      const catchUp = (MOST_CATCH_UP * Math.max(0, hypot(toward[0], toward[1], toward[2]) - standOff)) / pieces[node];
      const most = (crown.stretch - 1) * Math.min(1, terminals[node] / TERMINALS_PER_SITE / 2);
      return clamp(distance / toTip[node], LEAST_SCALE, 1) + Math.min(catchUp / length[node], most);
    },

    divide(node, here, ahead, aside) {
      plotOf[main[node]] = plotOf[node];
      if (plotOf[node] < 0) return;
      const { first, end, centre } = plots[plotOf[node]];
      const share = terminals[side[node]] / terminals[node];
      const taken = Math.min(end - first - 1, Math.round((end - first) * share));
      const spansMasses = end - first > sitesPerMass;
      // A twig on a great limb stays by it: with a site of its own it would whip across the crown.
      if (taken === 0 || (spansMasses && taken < LEAST_MASS * sitesPerMass)) return;

      // The side branch takes the site farthest off course, which would otherwise be left behind, and its neighbours.
      scoreBearings(score, sites, first, end, here, vec3.subtract(toward, centre, here));
      let stray = first;
      for (let site = first; site < end; site++) if (score[site] < score[stray]) stray = site;
      scoreBearings(score, sites, first, end, here, vec3.subtract(toward, sites[stray], here));
      moveBestToFront(first, end, taken);

      let given = measure(sites, first, first + taken);
      let kept = measure(sites, first + taken, end);
      if (spansMasses) {
        given = gather(given, here, key[side[node]]);
        kept = gather(kept, here, key[main[node]]);
      }
      plotOf[side[node]] = plots.push(given) - 1;
      plotOf[main[node]] = plots.push(kept) - 1;

      vec3.subtract(toward, given.centre, kept.centre);
      vec3.scaleAndAdd(toward, toward, ahead, -vec3.dot(toward, ahead));
      if (vec3.squaredLength(toward) > 0) vec3.normalize(aside, toward);
    },
  };

  function moveBestToFront(first: number, end: number, taken: number): void {
    for (let site = first; site < end; site++) ranked[site] = score[site];
    const threshold = ranked.subarray(first, end).sort()[end - first - taken];
    for (let site = first, front = first; site < end; site++) {
      if (score[site] < threshold) continue;
      const best = sites[site];
      sites[site] = sites[front];
      sites[front++] = best;
    }
  }

  /** Makes one mass of foliage of a plot that is small enough, by laying its sites out on a dome of their own. */
  function gather(plot: Plot, here: Vec3, plotKey: number): Plot {
    const { first, end, centre } = plot;
    if (end - first > sitesPerMass) return plot;
    vec3.normalize(toward, vec3.subtract(toward, centre, here));
    vec3.scaleAndAdd(centre, centre, toward, 0.4 * crown.ragged * outline.radius * jitter(plotKey, SALT.ragged));
    const size = (1 - crown.clumping) * Math.sqrt((end - first) / wanted);
    const across = 2 * size * outline.radius;
    const up = size * outline.depth * (1 - 0.6 * geometry.flatness);
    for (let site = first; site < end; site++) {
      const y = 1 - (DOME_DEPTH * (site - first + 0.5)) / (end - first);
      const [x, , z] = heading(GOLDEN_ANGLE * site, 0);
      const ring = across * Math.sqrt(1 - y * y);
      vec3.add(sites[site], centre, [x * ring, (y - 0.2) * up, geometry.planar ? 0 : z * ring]);
    }
    return measure(sites, first, end);
  }
}

/** Even sites between the outline and a copy of it scaled by `hollow` about its lowest point, and open below. */
function scatterSites(
  outline: Outline,
  { hollow, widest }: CrownParams,
  count: number,
  planar: boolean,
  key: number,
): Vec3[] {
  const sites: Vec3[] = [];
  const cube = STEPS.map((_, axis) => random(key, SALT.sites + axis));
  while (sites.length < count) {
    for (let axis = 0; axis < 3; axis++) cube[axis] = (cube[axis] + STEPS[axis]) % 1;
    const x = (2 * cube[0] - 1) * outline.radius;
    const up = cube[1] * outline.depth;
    const z = planar ? 0 : (2 * cube[2] - 1) * outline.radius;
    const underneath = cube[1] < widest && hypot(x, z) < OPENING * hollow * outline.radius;
    if (underneath || !outline.contains(x, outline.bottom + up, z)) continue;
    if (!outline.contains(x / hollow, outline.bottom + up / hollow, z / hollow))
      sites.push([x, outline.bottom + up, z]);
  }
  return sites;
}

/** Scores each site by how nearly it lies in a direction, as seen from `here`. */
function scoreBearings(
  score: Float64Array,
  sites: Vec3[],
  first: number,
  end: number,
  here: Vec3,
  direction: ArrayLike<number>,
): void {
  for (let site = first; site < end; site++) {
    const x = sites[site][0] - here[0];
    const y = sites[site][1] - here[1];
    const z = sites[site][2] - here[2];
    score[site] = (x * direction[0] + y * direction[1] + z * direction[2]) / (hypot(x, y, z) + 1e-9);
  }
}

function measure(sites: Vec3[], first: number, end: number): Plot {
  const centre = vector();
  for (let site = first; site < end; site++) vec3.scaleAndAdd(centre, centre, sites[site], 1 / (end - first));
  let variance = 0;
  for (let site = first; site < end; site++) variance += vec3.squaredDistance(sites[site], centre) / (end - first);
  return { first, end, centre, variance };
}
