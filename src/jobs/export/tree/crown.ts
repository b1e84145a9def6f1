// What cards and impostors are pictures of: a tree's sprays, and the twigs that bear them.
import { vec3 } from 'gl-matrix';
import { hash, random } from '../../../core/random.ts';
import { read, type Vec3, vector } from '../../../core/vector.ts';
import { MeshBuilder } from '../../../geometry/builder.ts';
import { discTemplate } from '../../../geometry/disc.ts';
import type { Geometry } from '../../../geometry/geometry.ts';
import { leafPaint, type TreeMaterials, WoodLook } from '../../../geometry/look.ts';
import { allocateOrgans } from '../../../geometry/organs.ts';
import { type SprayLevel, sprayLevels } from '../../../geometry/sprays.ts';
import type { Template } from '../../../geometry/template.ts';
import type { Tree } from '../../../geometry/tree.ts';
import { leafLength } from '../../../models/leaf/foliage.ts';
import { edgeOf } from '../../../models/tree/rig.ts';
import type { Skeleton } from '../../../models/tree/skeleton.ts';
import type { Inks } from '../inks.ts';
import { frontOf, type Pane } from './cutouts.ts';
import { type Sway, swaysOf } from './sway.ts';

/** A spray, a fruit, or an edge of the skeleton. */
export interface Sprig {
  /** Its place in the foliage, or −1 for an edge. */
  leaf: number;
  edge: number;
  key: number;
  centre: Vec3;
  radius: number;
  along: Vec3;
  normal: Vec3;
  exposure: number;
  material: number;
}

/** In texels: the least width of a twig that is drawn. Thinner ones are drawn that wide, and fewer. */
const THINNEST_TWIG = 1.2;

export class Crown {
  readonly skeleton: Skeleton;
  readonly inks: Inks;
  readonly look: WoodLook;
  readonly swayOf: (node: number) => Sway;
  readonly sprays: Sprig[];
  private readonly tree: Tree;
  private readonly levels: (SprayLevel & { template?: Template })[];

  constructor(tree: Tree, materials: TreeMaterials, inks: Inks) {
    const { skeleton, foliage } = tree;
    this.tree = tree;
    this.skeleton = skeleton;
    this.inks = inks;
    this.look = new WoodLook(skeleton, tree.drawing, tree.bark, materials, foliage);
    this.swayOf = swaysOf(skeleton);
    this.levels = sprayLevels(tree.spray);
    this.sprays = Array.from({ length: foliage.count }, (_, leaf) => {
      const [origin, along, normal] = [foliage.origin, foliage.along, foliage.normal].map((all) =>
        read(vector(), all, leaf),
      );
      return {
        leaf,
        edge: edgeOf(foliage.bone[leaf]),
        key: hash(leaf, 0),
        centre: vec3.scaleAndAdd(origin, origin, along, 0.5) as Vec3,
        radius: 0.55 * leafLength(foliage, leaf),
        along,
        normal,
        exposure: foliage.exposure[leaf],
        material: materials.leaves[foliage.tint[leaf]],
      };
    }).filter(({ radius }) => radius > 0);
  }

  /** The edges that pass a test. They face away from the trunk. */
  edges(holds: (edge: number) => boolean): Sprig[] {
    const { parent, position, thickness, key } = this.skeleton;
    return [...parent.keys()].flatMap((edge) => {
      if (edge === 0 || !holds(edge)) return [];
      const [from, to] = [parent[edge], edge].map((node) => read(vector(), position, node));
      const along = vec3.subtract(vector(), to, from) as Vec3;
      const centre = vec3.lerp(vector(), from, to, 0.5) as Vec3;
      const normal = vec3.normalize(vector(), [centre[0], centre[1] / 2, centre[2]]) as Vec3;
      const radius = (vec3.length(along) + thickness[edge]) / 2;
      const material = this.look.twigMaterial(edge);
      return radius > 0
        ? [{ leaf: -1, edge, key: key[edge], centre, radius, along, normal, exposure: 1, material }]
        : [];
    });
  }

  /** Some sprigs, as a picture of `span` texels on a pane needs them. Unless `isShaded`, all are in the open. */
  geometryOf(sprigs: Sprig[], pane: Pane, span: number, isShaded: boolean): Geometry {
    const { foliage } = this.tree;
    const texelsPerMetre = span / Math.max(pane.width, pane.height);
    const leaves = sprigs.filter(({ leaf }) => leaf >= 0);
    const kinds = leaves.map(({ leaf }) => Number(foliage.tint[leaf] === foliage.fruitTint));
    const longest = leaves.reduce((most, { radius }) => Math.max(most, 2 * radius), 0);
    const level = this.levels.findLast(({ from }) => from <= longest * texelsPerMetre) ?? this.levels[0];
    level.template ??= level.make();
    const shapes = { templates: [[level.template], [discTemplate()]], levelsFrom: [0], usualLevel: 0 };
    const fruit = kinds.filter(Boolean).length;
    const organs = allocateOrgans(foliage, shapes, [leaves.length - fruit, fruit]);
    for (const [copy, { leaf, material, exposure }] of leaves.entries()) {
      organs.frameOf[copy] = leaf;
      organs.paints[copy] = leafPaint(material, isShaded ? exposure : 1, 0);
    }
    organs.kindOf.set(kinds);
    organs.enlargements.fill(1);
    return { mesh: this.meshTwigs(sprigs, pane, texelsPerMetre), organs };
  }

  /** The sprigs' edges and those that join them, as strips that face the pane. */
  private meshTwigs(sprigs: Sprig[], pane: Pane, texelsPerMetre: number) {
    const { parent, position, thickness, end, key } = this.skeleton;
    const first = sprigs.reduce((least, { edge }) => Math.min(least, edge), Infinity);
    const last = sprigs.reduce((most, { edge }) => Math.max(most, edge), 0);
    // Wood thicker than any that bears one of them is left to the tubes.
    const thickest = 2 * sprigs.reduce((most, { edge }) => Math.max(most, thickness[edge]), 0);
    const edges = new Set<number>();
    for (let { edge } of sprigs) {
      for (; edge > 0 && !edges.has(edge) && thickness[edge] <= thickest; edge = parent[edge]) {
        edges.add(edge);
        if (edge <= first && end[edge] > last) break;
      }
    }
    const builder = new MeshBuilder();
    const [front, across] = [frontOf(pane), vector()];
    for (const edge of edges) {
      const texels = thickness[edge] * texelsPerMetre;
      if (texels < THINNEST_TWIG * random(key[end[edge] - 1], 0)) continue;
      const [from, to] = [parent[edge], edge].map((node) => read(vector(), position, node));
      vec3.normalize(across, vec3.cross(across, vec3.subtract(across, to, from), front));
      const half = Math.max(texels, THINNEST_TWIG) / 2 / texelsPerMetre;
      const corner = (centre: Vec3, side: number) =>
        builder.vertex(
          vec3.scaleAndAdd(vector(), centre, across, side * half) as Vec3,
          this.look.conePaint(edge),
          0,
          0,
        );
      builder.sheets.quad(corner(from, -1), corner(from, 1), corner(to, 1), corner(to, -1));
    }
    return builder.finish();
  }
}
