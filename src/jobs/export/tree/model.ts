// A tree for a game engine. Its skeleton is the picture's; a budget only coarsens facets and drops the finest twigs.
import { vec3 } from 'gl-matrix';
import { shadingOf } from '../../../build/colours.ts';
import { MaterialList } from '../../../build/material-list.ts';
import { boxOfTree, leafRoom, materialsOfTree, poseOf, treeOf } from '../../../build/tree.ts';
import { clamp, TURN } from '../../../core/elementary.ts';
import { vector } from '../../../core/vector.ts';
import type { ColouredMesh } from '../../../formats/glb.ts';
import { type Branch, branchesOf, trianglesAt } from '../../../geometry/branches.ts';
import { DEFAULT_GRAIN, evenDetail } from '../../../geometry/detail.ts';
import { expand } from '../../../geometry/expand.ts';
import { countTriangles } from '../../../geometry/geometry.ts';
import { type TreeMaterials, WoodLook } from '../../../geometry/look.ts';
import { Sculptor } from '../../../geometry/sculpt.ts';
import { meshTree, type Tree } from '../../../geometry/tree.ts';
import type { Foliage } from '../../../models/leaf/foliage.ts';
import { sprayLength } from '../../../models/leaf/spray.ts';
import { edgeOf, type Pose, posedNodes } from '../../../models/tree/rig.ts';
import type { Skeleton } from '../../../models/tree/skeleton.ts';
import type { Assets } from '../../../scene/assets.ts';
import type { Scene } from '../../../scene/schema.ts';
import { colouredMesh } from '../coloured.ts';
import { Inks } from '../inks.ts';
import { barkTextures } from './bark-texture.ts';
import { meshCards, TRIANGLES_PER_CLUSTER } from './cards.ts';
import { meshCollider } from './collider.ts';
import { Crown } from './crown.ts';
import { meshImpostor } from './impostor.ts';
import { meshTubes } from './tubes.ts';

/** How a model gets its colours: in its vertices, from textures, or from coarse textures in the scene's palette. */
export type Finish = 'plain' | 'textured' | 'paletted';

/** Detail, as the steps of coarseness in the whole tree or the pixels in one spray: the least, the usual and the most. */
const WOOD_STEPS = { least: 0.3, usual: 50, most: 600 };
const LEAF_PIXELS = { least: 0.005, usual: 12, most: 150 };
/** No edge is thinner than this share of the tree, so that none is too faint to see. */
const THINNEST = 1 / 2000;
/** The share of a budget that the wood may take beside leaves, and beside cards of bare twigs. */
const WOOD_SHARE = { leafy: 0.45, bare: 0.65 };
/** The share of the way to the wood by which a spray that has lost its twig is moved. */
const DRAWN_IN = 0.45;
/** In texels: the sides of the textures of cards, of bark and of an impostor. */
const SIDES = {
  plain: { cards: 0, bark: 0, impostor: 512 },
  textured: { cards: 1024, bark: 512, impostor: 512 },
  paletted: { cards: 256, bark: 64, impostor: 256 },
};
/** A level with fewer triangles than this is seen from afar, and its cards' texture is half as wide. */
const FAR_UNDER = 1500;

export class TreeModeller {
  private readonly scene: Scene;
  private readonly finish: Finish;
  private readonly tree: Tree;
  private readonly materials: TreeMaterials;
  private readonly inks: Inks;
  private readonly size: number;
  private readonly branches: Branch[];
  /** A model with textures sways in the engine, and one without is bent by the scene's own wind. */
  private readonly pose?: Pose;
  private readonly tile: number;
  private madeCrown?: Crown;
  private madeBark?: Pick<ColouredMesh, 'texture' | 'normalMap'>;

  constructor(scene: Scene, finish: Finish, assets?: Assets) {
    const isPlain = finish === 'plain';
    const section = isPlain
      ? scene.tree
      : { ...scene.tree, drawing: { ...scene.tree.drawing, colouring: 'bark' as const } };
    const tree = treeOf(section, scene.seed, assets);
    const list = new MaterialList();
    this.scene = scene;
    this.finish = finish;
    this.materials = materialsOfTree(section, list, 1, tree.foliage.tint);
    this.inks = new Inks(list.materials, shadingOf({ ...scene, backdrop: 'none' }, scene.ground.colour, list.ramps));
    const { min, max } = boxOfTree(tree.skeleton, leafRoom(section));
    this.size = Math.max(...vec3.subtract(vector(), max, min));
    const thickness = tree.skeleton.thickness.map((own) => Math.max(own, THINNEST * this.size));
    this.tree = { ...tree, skeleton: { ...tree.skeleton, thickness } };
    this.pose = isPlain ? poseOf(tree.skeleton, section.foliage.wind) : undefined;
    const position = this.pose ? posedNodes(tree.skeleton.position, this.pose) : tree.skeleton.position;
    this.branches = branchesOf({ ...this.tree.skeleton, position }, tree.drawing.style !== 'cones');
    this.tile = clamp((TURN * thickness[1]) / 2, 0.4, 1.2);
  }

  /** Bark and leaves: whole, or within a number of triangles. */
  parts(budget = Infinity): ColouredMesh[] {
    const { finish, branches, size } = this;
    const share = this.tree.foliage.count > 0 ? WOOD_SHARE.leafy : finish === 'plain' ? 1 : WOOD_SHARE.bare;
    // With no budget, a model without cards has every twig.
    const keptAt = (steps: number) =>
      branches.filter(({ weight }) => weight >= size / steps || (budget === Infinity && finish === 'plain'));
    const steps = finestWithin(share * budget, WOOD_STEPS, (steps) =>
      keptAt(steps).reduce((sum, branch) => sum + trianglesAt(branch, size / steps), 0),
    );
    const kept = keptAt(steps);
    const bark = this.bark(kept, size / steps);
    const rest = budget - bark.indices.length / 3;
    if (finish === 'plain') return [bark, this.leaves(kept, rest)];
    return [bark, this.cards(kept, rest, budget < FAR_UNDER)].map((part) => this.filtered(part));
  }

  impostor(): ColouredMesh {
    return this.filtered(meshImpostor(this.crown, SIDES[this.finish].impostor));
  }

  collider(): ColouredMesh[] {
    return this.branches.slice(0, 1).map(meshCollider);
  }

  private get crown(): Crown {
    this.madeCrown ??= new Crown(this.tree, this.materials, this.inks);
    return this.madeCrown;
  }

  private bark(branches: Branch[], coarseness: number): ColouredMesh {
    const { tree, inks, tile, finish } = this;
    const { skeleton, bark } = tree;
    const look = new WoodLook(skeleton, tree.drawing, bark, this.materials, tree.foliage);
    const wood = { skeleton, tile, sculptor: new Sculptor(skeleton, bark) };
    if (finish === 'plain') {
      const colourOf = (edge: number) => inks.colourOf(look.conePaint(edge));
      return meshTubes({ ...wood, colourOf }, branches, coarseness).finish('bark', false);
    }
    const drawn = look.conePaint(1);
    if (!this.madeBark) {
      const { texture, normalMap } = barkTextures(bark, drawn, inks, tile, SIDES[finish].bark, this.scene.seed);
      this.madeBark = { texture, ...(finish === 'textured' && { normalMap: normalMap() }) };
    }
    const colourOf = (edge: number) => inks.multiplier(drawn, finish === 'textured' ? look.conePaint(edge) : drawn);
    const tubes = meshTubes({ ...wood, colourOf, swayOf: this.crown.swayOf }, branches, coarseness);
    return { ...tubes.finish('bark', false), ...this.madeBark };
  }

  private leaves(kept: Branch[], budget: number): ColouredMesh {
    const { tree, materials } = this;
    const { foliage } = this.scene.tree;
    const alone: Tree = {
      ...tree,
      foliage: drawnIn(tree, tubedEdges(tree.skeleton, kept)),
      skeleton: { ...tree.skeleton, thickness: tree.skeleton.thickness.map(() => 0) },
      drawing: { ...tree.drawing, style: 'cones', outlines: false },
    };
    // With no grain, not even the smallest leaf is thinned out.
    const grain = budget === Infinity ? 0 : DEFAULT_GRAIN;
    const meshAt = (pixels: number) => meshTree(alone, materials, evenDetail(pixels / sprayLength(foliage), grain));
    // With no budget, a spray of many leaves has a few triangles more than a single leaf has.
    const usual = LEAF_PIXELS.usual * Math.sqrt(Math.sqrt(foliage.spray));
    const pixels = finestWithin(budget, { ...LEAF_PIXELS, usual }, (pixels) => countTriangles(meshAt(pixels)));
    return colouredMesh('leaves', expand(meshAt(pixels), this.pose), this.inks);
  }

  /** A bare tree's cards show the twigs that have no tube. */
  private cards(kept: Branch[], budget: number, isFar: boolean): ColouredMesh {
    const { crown, finish } = this;
    const hasTube = tubedEdges(crown.skeleton, kept);
    const sprigs = crown.sprays.length > 0 ? crown.sprays : crown.edges((edge) => !hasTube[edge]);
    // A card is not worth its triangles for fewer sprigs than these.
    const useful = TRIANGLES_PER_CLUSTER * Math.ceil(sprigs.length / (budget === Infinity ? 3 : 1));
    return meshCards(
      crown,
      sprigs,
      Math.min(budget, useful),
      SIDES[finish].cards >> Number(isFar),
      finish === 'paletted',
    );
  }

  private filtered(part: ColouredMesh): ColouredMesh {
    return this.finish === 'paletted' ? { ...part, isPixelated: true } : part;
  }
}

function tubedEdges({ parent }: Skeleton, branches: Branch[]): Uint8Array {
  const hasTube = new Uint8Array(parent.length);
  for (const { first, rings } of branches) hasTube.fill(1, first, first + rings[rings.length - 1].place);
  return hasTube;
}

/** The sprays of twigs that have no tube are drawn in toward the wood that has one. They are enlarged, so the outline holds. */
function drawnIn({ skeleton: { parent, position }, foliage }: Tree, hasTube: Uint8Array): Foliage {
  const origin = foliage.origin.slice();
  for (let leaf = 0; leaf < foliage.count; leaf++) {
    let bearer = edgeOf(foliage.bone[leaf]);
    if (hasTube[bearer]) continue;
    while (bearer > 0 && !hasTube[bearer]) bearer = parent[bearer];
    for (let axis = 0, at = 3 * leaf; axis < 3; axis++, at++) {
      origin[at] += DRAWN_IN * (position[3 * bearer + axis] - origin[at] - foliage.along[at] / 2);
    }
  }
  return { ...foliage, origin };
}

/** Searches by halving, on a scale of ratios. */
function finestWithin(budget: number, { least, usual, most }: typeof WOOD_STEPS, costOf: (detail: number) => number) {
  if (budget === Infinity) return usual;
  let [fits, overflows] = [least, most];
  while (overflows > 1.02 * fits) {
    const detail = Math.sqrt(fits * overflows);
    if (costOf(detail) <= budget) fits = detail;
    else overflows = detail;
  }
  return fits;
}
