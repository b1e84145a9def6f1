// Fields that have no effect for a reason that the schema's hints cannot give.

import { treesOf } from '../../build/lineup.ts';
import { isSolid } from '../../geometry/tree.ts';
import { hasLeaves, hasWildTrees } from '../../jobs/film/motion.ts';
import { climateOf } from '../../scene/climate.ts';
import type { Stratum } from '../../scene/landscape-params.ts';
import { isRecord, mergeTree } from '../../scene/merge.ts';
import type { Scene } from '../../scene/schema.ts';
import type { TreeSection } from '../../scene/tree-params.ts';
import { whyUnread } from '../../scene/unused.ts';
import { type Path, patternOf, valueAt } from '../work/edit.ts';
import type { Work } from '../work/work.ts';

/** A pattern for the paths of some fields, and when they have no effect. */
type Rule<Whole> = [fields: RegExp, isUnused: (whole: Whole, path: Path) => boolean];

/** Paths start inside the tree's section. */
const TREE_RULES: Rule<TreeSection>[] = [
  [/^leaf|^foliage\.(?!density|wind)/, (tree) => !hasLeaves(tree)],
  [/^foliage\.wind\.(direction|phase)/, ({ foliage }) => foliage.wind.strength === 0],
  [/^foliage\.fruit\.(size|colour)/, ({ foliage }) => foliage.fruit.share === 0],
  [/^geometry\.(thickness|slenderness)/, ({ drawing }) => drawing.style === 'wireframe'],
  [/^bark\.(colour|young)/, ({ drawing }) => drawing.colouring === 'order'],
  [/^bark\.youngColour/, ({ bark }) => bark.youngOrder === 0],
  [
    /^bark\.(marks|density|length|thickness|contrast)/,
    ({ drawing }) => !isSolid(drawing) && drawing.style !== 'dashed',
  ],
  [/^bark\.(marks|length|thickness|contrast)/, ({ bark }) => bark.density === 0],
  [/^bark\.(marks|relief|roots|moss)/, ({ drawing }) => !isSolid(drawing)],
];

const LEAF_RULES: Rule<TreeSection>[] = [[/^leaf\.(falloff|lobeAngle)/, ({ leaf }) => leaf.lobes === 1]];

const SCENE_RULES: Rule<Scene>[] = [
  [/^seed/, ({ subject, backdrop }) => subject === 'polyhedra' && backdrop !== 'sky'],
  [/^relief\.riverWidth/, ({ relief }) => relief.rivers === 0],
  // The first stratum fills every gap, and those of one name have the first one's colour.
  [/^relief\.strata\.\*\.(?!name|colour)/, (_, [, , place]) => place === 0],
  [/^relief\.strata\.\*\.colour/, ({ relief }, [, , place]) => isNameRepeated(relief.strata, Number(place))],
  [/^relief\.strata\.\*\.facing/, ({ relief }, [, , place]) => !isOriented(relief.strata[Number(place)])],
  [/^forest\.(?!count)/, ({ forest }) => !hasWildTrees(forest) && forest.trees.length === 0],
  [/^forest\.(years|zoning|spacing|species\.\*\.(share|scale))/, ({ forest }) => !hasWildTrees(forest)],
  [/^tree\.years/, ({ forest }) => forest.years === undefined],
  [/^wind\.(direction|phase)/, (scene) => climateOf(scene).wind.strength === 0],
  [/^ground\.cover/, ({ subject, backdrop }) => subject === 'tree' && backdrop !== 'sky'],
  [/^forest\.(min|max|scatter)/, ({ forest }) => forest.count === 0],
  [/^forest\.(zoning|species\.\*\.share)/, ({ forest }) => forest.species.length === 1],
  [/^shadows/, (scene) => !castsShadow(scene)],
  [/^shadows\.softness/, ({ palette }) => !palette.dither],
  [/^sky\.cloud$/, ({ sky }) => sky.clouds === 0],
  [/^camera\.aspect/, () => true],
];

export function isUnused({ scene, assets }: Work, path: Path): boolean {
  // A skeleton from a file keeps its topology folder, for the matrix that is measured on it.
  const isMeasured = scene.subject === 'tree' && /^tree\.topology(\.matrix)?$/.test(patternOf(path));
  if (!isMeasured && whyUnread(scene, path.map(String), assets)) return true;
  if (holds(SCENE_RULES, scene, path)) return true;
  const [section, ...inTree] = path;
  const species = section === 'species' ? scene.species?.[inTree[0]] : undefined;
  if (species) return holds([...TREE_RULES, ...LEAF_RULES], species, inTree.slice(1));
  if (section !== 'tree' || inTree.length === 0) return false;
  const rules = scene.subject === 'leaf' ? LEAF_RULES : [...TREE_RULES, ...LEAF_RULES];
  // In a lineup, a field must be of no use to any tree: each either sets it for itself, or does without.
  return (scene.lineup ?? [{}]).every((own) => {
    const value = valueAt(own, inTree);
    return (value !== undefined && !isRecord(value)) || holds(rules, mergeTree(scene.tree, own), inTree);
  });
}

function holds<Whole>(rules: Rule<Whole>[], whole: Whole, path: Path): boolean {
  const pattern = patternOf(path);
  return rules.some(([fields, isIdle]) => fields.test(pattern) && isIdle(whole, path));
}

const isNameRepeated = (strata: { name: string }[], place: number): boolean =>
  strata.findIndex(({ name }) => name === strata[place].name) < place;

const isOriented = ({ spread, drop }: Stratum): boolean => spread < 180 || drop > 0;

function castsShadow(scene: Scene): boolean {
  const { subject, polyhedra } = scene;
  if (subject === 'tree') return treesOf(scene).some(({ drawing }) => isSolid(drawing));
  return subject === 'landscape' || (subject === 'polyhedra' && polyhedra.stage === 'filled');
}
