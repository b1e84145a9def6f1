// A crown as cut-out cards. Its sprays are gathered into clusters, and each cluster becomes two cards that cross.
// A few typical cards are drawn from their own leaves and twigs, and the others borrow the picture that suits them best.
import { vec3 } from 'gl-matrix';
import { clamp, log, mix } from '../../../core/elementary.ts';
import { jitter } from '../../../core/random.ts';
import { perpendicular, type Vec3, vector } from '../../../core/vector.ts';
import type { ColouredMesh } from '../../../formats/glb.ts';
import { leafPaint } from '../../../geometry/look.ts';
import { clustersOf, typicalOf } from './clusters.ts';
import type { Crown, Sprig } from './crown.ts';
import { CORNERS, Cutouts, cropped, type Pane, pointOn } from './cutouts.ts';
import { PartBuilder } from './part-builder.ts';
import { fluttering } from './sway.ts';

export const TRIANGLES_PER_CLUSTER = 4;
const COLUMNS = 4;
/** The sine of the angle between a card and the crown's surface. Engines light a card's back as the crown's inside. */
const TILT = 0.72;
/** How far a corner's normal leans toward that corner. */
const ROUNDING = 0.35;
/** The share of a spray's length by which the top of a card flutters in a gale. */
const FLUTTER_SHARE = 0.15;
/** How much a difference in colour counts, against one in shape, when a card chooses its picture. */
const COLOUR_WEIGHT = 6;
/** The engine's shadows darken a crown's depths too, so they are baked lighter than a picture has them. */
const LEAST_EXPOSURE = 0.3;

interface Card extends Pane {
  sprigs: Sprig[];
  outward: Vec3;
}

/** With `isFlat`, the crown's shade is in the pictures and not in the vertices, so every colour is the palette's. */
export function meshCards(crown: Crown, sprigs: Sprig[], budget: number, side: number, isFlat: boolean): ColouredMesh {
  const clusters = clustersOf(
    sprigs.map(({ centre }) => centre),
    Math.floor(budget / TRIANGLES_PER_CLUSTER),
  );
  const cards = clusters.flatMap(({ members }) => crossedCards(members.map((at) => sprigs[at])));
  const looks = cards.map((card) => lookOf(crown, card, isFlat));
  const cutouts = new Cutouts(crown.inks, side, COLUMNS);
  const builder = new PartBuilder();
  for (const [tile, kind] of clustersOf(looks, COLUMNS * COLUMNS).entries()) {
    const model = cards[typicalOf(looks, kind)];
    const geometry = crown.geometryOf(model.sprigs, model, cutouts.span, isFlat);
    const crop = cutouts.cropOf(geometry, model);
    cutouts.draw(tile, geometry, cropped(model, crop));
    const uvOf = (rightward: number, upward: number) => cutouts.uvOf(tile, rightward, upward);
    for (const card of kind.members) addCard(builder, crown, cropped(cards[card], crop), uvOf, isFlat);
  }
  return { ...builder.finish('leaves', true), texture: cutouts.finish(crown.sprays.length > 0) };
}

const meanOf = (sprigs: Sprig[], of: (sprig: Sprig) => Vec3): Vec3 =>
  sprigs.reduce((sum, sprig) => vec3.scaleAndAdd(sum, sum, of(sprig), 1 / sprigs.length) as Vec3, vector());

/** The unit vector along what is left of `way` square to `axis`. */
function squareTo(axis: Vec3, way: Vec3): Vec3 {
  const rest = vec3.scaleAndAdd(vector(), way, axis, -vec3.dot(way, axis));
  return vec3.squaredLength(rest) > 1e-12 ? (vec3.normalize(rest, rest) as Vec3) : perpendicular(vector(), axis);
}

function crossedCards(sprigs: Sprig[]): Card[] {
  const [{ key }] = sprigs;
  const [x, , z] = meanOf(sprigs, ({ centre }) => centre);
  const fromTrunk = vec3.normalize(vector(), [x + 1e-3, 0, z]);
  const outward = meanOf(sprigs, ({ normal }) => normal);
  vec3.normalize(outward, vec3.scaleAndAdd(outward, outward, fromTrunk, 0.3));
  // Most eyes are near the ground, so the cards of the crown's top face sideways too.
  const facing = vec3.normalize(vector(), vec3.scaleAndAdd(vector(), fromTrunk, outward, 0.5)) as Vec3;
  const aside = squareTo(facing, vector(jitter(key, 0), 0.7 * jitter(key, 1), jitter(key, 2)));
  const growth = meanOf(sprigs, ({ along }) => along);
  return [TILT, -TILT].map((tilt) => {
    const front = vec3.scaleAndAdd(vector(), vec3.scale(vector(), aside, tilt), facing, Math.sqrt(1 - tilt * tilt));
    const up = squareTo(front as Vec3, growth);
    return { ...paneAround(sprigs, vec3.cross(vector(), up, front) as Vec3, up), sprigs, outward };
  });
}

/** The smallest pane with these axes, through the middle of some sprigs, that shows them whole. */
export function paneAround(sprigs: Sprig[], right: Vec3, up: Vec3): Pane {
  const centre = meanOf(sprigs, (sprig) => sprig.centre);
  const [width, height] = [right, up].map((axis) => {
    let [low, high] = [Infinity, -Infinity];
    for (const sprig of sprigs) {
      const place = vec3.dot(sprig.centre, axis);
      [low, high] = [Math.min(low, place - sprig.radius), Math.max(high, place + sprig.radius)];
    }
    vec3.scaleAndAdd(centre, centre, axis, (low + high) / 2 - vec3.dot(centre, axis));
    return high - low;
  });
  return { centre, right, up, width, height };
}

/** What tells one card's picture from another's: its shape, how full it is, and its colour. */
function lookOf({ inks }: Crown, { sprigs, width, height }: Card, isFlat: boolean): number[] {
  const area = sprigs.reduce((sum, { radius }) => sum + radius * radius, 0);
  const colour = meanOf(sprigs, ({ material, exposure }) =>
    inks.colourOf(leafPaint(material, isFlat ? exposure : 1, 0)),
  );
  return [log(width), log(height), log(area / (width * height)), ...colour.map((c) => COLOUR_WEIGHT * Math.sqrt(c))];
}

function addCard(
  builder: PartBuilder,
  { inks, swayOf }: Crown,
  card: Card,
  uvOf: (rightward: number, upward: number) => [number, number],
  isFlat: boolean,
): void {
  const { sprigs, outward, centre } = card;
  const exposure = sprigs.reduce((sum, sprig) => sum + sprig.exposure, 0) / sprigs.length;
  const corners = CORNERS.map(([rightward, upward]) => {
    const position = pointOn(card, rightward, upward);
    const spoke = vec3.normalize(vector(), vec3.subtract(vector(), position, centre));
    const normal = vec3.normalize(vector(), vec3.scaleAndAdd(vector(), outward, spoke, ROUNDING)) as Vec3;
    const gapOf = (sprig: Sprig) => vec3.squaredDistance(sprig.centre, position);
    const { edge, material, radius } = sprigs.reduce((best, sprig) => (gapOf(sprig) < gapOf(best) ? sprig : best));
    const own = isFlat ? 1 : clamp(mix(LEAST_EXPOSURE, 1, exposure) + 0.25 * vec3.dot(spoke, outward), 0, 1);
    const colour = inks.multiplier(leafPaint(material, 1, 0), leafPaint(material, own, 0));
    const sway = fluttering(swayOf(edge), upward > 0 ? 2 * FLUTTER_SHARE * radius : 0);
    return builder.vertex({ position, normal, colour, uv: uvOf(rightward, upward), sway });
  });
  builder.polygon(...corners);
}
