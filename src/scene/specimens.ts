// The subjects that stand alone on the ground plane: trees, leaves and polyhedra.
import { vec3 } from 'gl-matrix';
import { boxAround, boxAroundAll } from '../math/box.ts';
import { heading, type Vec3, vector } from '../math/vector.ts';
import { meshCasters } from '../mesh/casters.ts';
import type { Detail } from '../mesh/detail.ts';
import { joinMeshes } from '../mesh/join.ts';
import { meshPolyhedra } from '../mesh/polyhedra.ts';
import { isSolid, meshLeaf, meshTree } from '../mesh/tree.ts';
import { detailFor } from '../world/detail.ts';
import { fitSunFrame } from '../world/sun.ts';
import { growLineup, inRow, meshRow, treesOf } from './lineup.ts';
import type { Subject, Workshop } from './subject.ts';
import { boxOfTree, framingOf, rampsOfTree, skeletonOf } from './tree.ts';
import { viewOf } from './view.ts';

export function buildTrees(workshop: Workshop): Subject {
  const { scene, memo, ramps, assets } = workshop;
  const sections = treesOf(scene);
  const trees = growLineup(workshop, sections);
  // The camera frames the adult in calm air, so that it holds still while the tree grows or sways.
  const adults = sections.map((section, i) =>
    skeletonOf({ ...section, age: 1 }, scene.seed, assets, memo, `tree ${i}`),
  );
  const layout = memo.keep('layout', null, [...adults, ...trees], () => {
    const { offsets, box } = inRow(adults.map((adult, i) => boxOfTree(adult, sections[i])));
    const boxes = trees.map((tree, i) => boxOfTree(tree.skeleton, sections[i]));
    return {
      offsets,
      framing: framingOf(box, adults.length === 1 ? adults[0].position : []),
      shadowBox: boxAroundAll(boxes, offsets),
    };
  });
  const { offsets, shadowBox } = layout;
  const framing = workshop.framing ?? layout.framing;
  const detail = detailFor(framing, viewOf(scene), scene.detail === 'thesis', workshop.grain);
  const treeRamps = sections.map((section) => rampsOfTree(section, ramps));
  const mesh = memo.keep('mesh', [detail, treeRamps], trees, () =>
    meshRow(trees, offsets, (tree, i) => meshTree(tree, treeRamps[i], detailInRow(detail, offsets, i))),
  );
  if (!scene.shadows.cast || !sections.some(({ drawing }) => isSolid(drawing))) return { mesh, framing };

  const { sun, shadows } = scene;
  const casters = memo.keep('casters', [sun.azimuth, sun.elevation, shadows.size, detail.thesis], trees, () => {
    const { focal } = fitSunFrame(sun, shadowBox, shadows.size, 0).projection;
    const toSun = heading(sun.azimuth, sun.elevation);
    return meshRow(trees, offsets, (tree) => meshCasters(tree, toSun, Math.min(...focal), detail.thesis));
  });
  return { mesh, framing, casters, shadowBox };
}

export function buildLeaves(workshop: Workshop): Subject {
  const { scene, memo, ramps } = workshop;
  const sections = treesOf(scene);
  const leafRamps = sections.map(({ foliage }) => ramps.add('leaf-0', foliage.summer[foliage.summer.length >> 1], 2));
  const meshes = sections.map(({ leaf }, i) =>
    memo.keep(`leaf ${i}`, [leaf, scene.seed, leafRamps[i]], [], () => meshLeaf(leaf, scene.seed, leafRamps[i])),
  );
  const { offsets, box } = inRow(meshes.map(({ positions }) => boxAround(positions, 0.02)));
  return {
    mesh: memo.keep('mesh', null, meshes, () => joinMeshes(meshes, offsets)),
    framing: workshop.framing ?? framingOf(box, []),
  };
}

export function buildPolyhedra({ scene, memo, ramps, framing }: Workshop): Subject {
  const { polyhedra } = scene;
  const solidRamps = polyhedra.solids.map(({ colour }) => ramps.add('solid', colour));
  const mesh = memo.keep('mesh', polyhedra, [], () => meshPolyhedra(polyhedra, solidRamps));
  const box = boxAround(mesh.positions, 0.01);
  const shadow = polyhedra.stage === 'filled' && { casters: mesh, shadowBox: box };
  return { mesh, framing: framing ?? framingOf(box, mesh.positions), ...shadow };
}

/** The detail of one tree of a row, which is meshed before it is moved to its place. */
const detailInRow = (detail: Detail, offsets: Vec3[], place: number): Detail => ({
  ...detail,
  focus: vec3.subtract(vector(), detail.focus, offsets[place]) as Vec3,
  vertices: detail.vertices / offsets.length,
});
