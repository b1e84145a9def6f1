// The last level of detail: pictures of the whole tree, on three upright panes that cross and one that lies level.
import { vec3 } from 'gl-matrix';
import { hypot } from '../../../core/elementary.ts';
import { random } from '../../../core/random.ts';
import { heading, type Vec3, vector } from '../../../core/vector.ts';
import type { ColouredMesh } from '../../../formats/glb.ts';
import { paneAround } from './cards.ts';
import type { Crown, Sprig } from './crown.ts';
import { CORNERS, Cutouts, frontOf, type Pane, pointOn } from './cutouts.ts';
import { PartBuilder } from './part-builder.ts';
import { mixSways, SWAY_WORDS } from './sway.ts';

/** Each side of an upright pane has its own picture and its own normals. */
const AZIMUTHS = [0, 60, 120, 180, 240, 300];
/** Two panes show at once, so each has only this share of a bare tree's twigs. */
const KEPT = 0.68;
/** Wood is no twig from this share of the trunk's thickness. */
const LIMB = 0.1;
/** It is darker by the shade that cards cast on one another. */
const BRIGHTNESS = 0.78;
/** The share of its width by which each side of a pane stands off the trunk. */
const APART = 0.001;
/** The share of the sprigs that make the crown's rim. */
const RIM = 0.05;
const WHITE = vector(1, 1, 1);

export function meshImpostor(crown: Crown, side: number): ColouredMesh {
  const isBare = crown.sprays.length === 0;
  const { thickness, key, end } = crown.skeleton;
  const wood = crown.edges(
    (edge) => thickness[edge] > LIMB * thickness[1] || (isBare && random(key[end[edge] - 1], 1) < KEPT),
  );
  const sprigs = [...wood, ...crown.sprays];
  const panes = [
    ...AZIMUTHS.map((azimuth) => paneAround(sprigs, heading(azimuth + 90, 0), vector(0, 1, 0))),
    levelPane(isBare ? wood : crown.sprays),
  ];
  const top = wood.reduce((best, sprig) => (sprig.centre[1] > best.centre[1] ? sprig : best));
  const cutouts = new Cutouts(crown.inks, side, 3);
  const builder = new PartBuilder();
  for (const [tile, pane] of panes.entries()) {
    const front = frontOf(pane);
    // The upright panes meet in the trunk. Two sides in one plane would shadow each other in a ray tracer.
    const forward = APART * pane.width - vec3.dot(pane.centre, front);
    if (tile < AZIMUTHS.length) vec3.scaleAndAdd(pane.centre, pane.centre, front, forward);
    cutouts.draw(tile, crown.geometryOf(sprigs, pane, cutouts.span, true), pane, BRIGHTNESS);
    const vertex = ([rightward, upward]: number[]) => {
      const position = pointOn(pane, rightward, upward);
      const normal = vec3.scaleAndAdd(vector(0, 0.6, 0), vector(0, 0.6, 0), front, 0.6);
      vec3.scaleAndAdd(normal, vec3.scaleAndAdd(normal, normal, pane.right, 1.6 * rightward), pane.up, upward);
      const height = Math.max(position[1], 0) / (top.centre[1] || 1);
      const sway = mixSways(new Float32Array(SWAY_WORDS), crown.swayOf(top.edge), 0.7 * height);
      const uv = cutouts.uvOf(tile, rightward, upward);
      return builder.vertex({ position, normal: vec3.normalize(normal, normal) as Vec3, colour: WHITE, uv, sway });
    };
    // A vertex in the middle lets the face be lit as a dome.
    const rim = CORNERS.map(vertex);
    builder.polygon(vertex([0, 0]), ...rim, rim[0]);
  }
  return { ...builder.finish('impostor', false), texture: cutouts.finish(false) };
}

/** It lies where the crown is widest, so that it does not stick out of a conifer's sides. */
function levelPane(sprigs: Sprig[]): Pane {
  const pane = paneAround(sprigs, vector(1, 0, 0), vector(0, 0, -1));
  const outOf = ({ centre }: Sprig) => hypot(centre[0], centre[2]);
  const outermost = sprigs.toSorted((a, b) => outOf(b) - outOf(a)).slice(0, Math.ceil(RIM * sprigs.length));
  pane.centre[1] = outermost.reduce((sum, { centre }) => sum + centre[1], 0) / outermost.length;
  return pane;
}
