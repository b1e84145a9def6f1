import { suggestionOrList } from '../core/suggest.ts';
import { inClimate, withClimateOf, withTreeInClimate } from './climate.ts';
import { faultAt, parseOrExplain, type Source } from './faults.ts';
import { isRecord, merge, mergeTree } from './merge.ts';
import { migrated, VERSION } from './migrate.ts';
import { presets } from './presets.ts';
import { type Scene, sceneSchema } from './schema.ts';
import { type TreeSection, treeSchema } from './tree-params.ts';

/** In degrees. */
const LANDSCAPE_ELEVATION = 25;

/**
 * Checks a scene, copies in the presets that it names and fills in every default. The result names nothing but the
 * user's own files, so it draws the same however the presets change; and resolving it again changes nothing. It
 * shares no object with its input, the presets or the defaults. `base` stands in for what `extends` names.
 */
export function resolveScene(input: unknown, source: Source = { name: 'The scene' }, base?: object): Scene {
  if (!isRecord(input)) throw faultAt(source, [], 'expected keys and values in { }, such as { "extends": "oak" }.');
  if (typeof input.version === 'number' && input.version > VERSION) {
    throw faultAt(source, ['version'], `this is version ${input.version} of the format, which needs a newer Ramure.`);
  }
  const whole = withTreeInClimate(withImplied(extended(migrated(input), source, base)));
  const parsed = parseOrExplain(sceneSchema, whole, source);
  const scene = { ...parsed, tree: asWritten(parsed.tree, whole.tree) } as Scene;
  if (scene.lineup) {
    scene.lineup = scene.lineup.map((changes, place) => {
      const tree = parseTree(mergeTree(scene.tree, changes), source, ['lineup', place]);
      // A tree that is grown beside a file's needs a height, which the file's may lack.
      return withDefaults(scene.tree.file && !tree.file ? { height: tree.height, ...changes } : changes, tree);
    });
  }
  if (scene.subject === 'landscape') {
    scene.species = speciesOf(scene, isRecord(whole.species) ? whole.species : {}, source);
    scene.camera = { ...scene.camera, aspect: scene.camera.aspect ?? [scene.display.width, scene.display.height] };
  }
  return structuredClone(scene);
}

const parseTree = (written: object, source: Source, path: PropertyKey[]): TreeSection =>
  asWritten(parseOrExplain(treeSchema, written, source, path), written);

/** A tree from a file gets no default height, since it has its own. */
const asWritten = (tree: { file?: string }, written: unknown) =>
  (tree.file && isRecord(written) && written.height === undefined
    ? merge(tree, { height: null })
    : tree) as TreeSection;

/** The scene's own keys over its base. `$schema` is for editors, and means nothing here. */
function extended(
  { extends: name, $schema: _, ...own }: Record<string, unknown>,
  source: Source,
  base: object = name === undefined ? {} : presetNamed(name, source, ['extends']),
): Record<string, unknown> {
  const inherited = withClimateOf(own, base);
  const merged = merge(inherited as Record<string, unknown>, own);
  if (isRecord(own.tree)) merged.tree = mergeTree(inherited.tree ?? {}, own.tree);
  for (const [kind, tree] of Object.entries(isRecord(own.species) ? own.species : {})) {
    if (isRecord(tree))
      merged.species = { ...(merged.species as object), [kind]: mergeTree(inherited.species?.[kind] ?? {}, tree) };
  }
  // A new frame is framed afresh.
  const keepsAspect = !own.display || (isRecord(own.camera) && 'aspect' in own.camera);
  return keepsAspect ? merged : merge(merged, { camera: { aspect: null } });
}

/** A relief or a forest, with no tree beside it, implies a landscape; and a landscape is seen from above. */
function withImplied(scene: Record<string, unknown>): Record<string, unknown> {
  const { subject = !scene.tree && (scene.relief || scene.forest) ? 'landscape' : undefined } = scene;
  return subject === 'landscape' ? merge({ subject, camera: { elevation: LANDSCAPE_ELEVATION } }, scene) : scene;
}

function presetNamed(name: unknown, source: Source, path: PropertyKey[]): Record<string, unknown> {
  const preset = presets.find((candidate) => candidate.name === name);
  if (preset) return extended(preset.scene, source);
  const names = presets.map((candidate) => candidate.name);
  const hint = suggestionOrList(String(name), names);
  throw faultAt(source, path, `there is no preset ${JSON.stringify(name).slice(0, 80)}.${hint}`);
}

/** `changes`, with each null that asks for a default replaced by the value that it got in `result`. */
function withDefaults(changes: Record<string, unknown>, result: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(changes).map(([key, change]) => {
      const got = result[key];
      return [key, isRecord(change) && isRecord(got) ? withDefaults(change, got) : (change ?? got ?? null)];
    }),
  );
}

/** The whole tree for each name that the forest uses: the preset of that name, under what the scene itself says. */
function speciesOf(scene: Scene, written: Record<string, unknown>, source: Source): Scene['species'] {
  const { forest } = scene;
  const species = new Map<string, Scene['tree']>();
  const add = (name: string, path: PropertyKey[]) => {
    if (species.has(name)) return;
    const own = Object.hasOwn(written, name) && isRecord(written[name]) ? written[name] : undefined;
    const isOnlyOwn = own && !presets.some((preset) => preset.name === name);
    const { tree } = isOnlyOwn ? { tree: {} } : presetNamed(name, source, path);
    if (!isRecord(tree)) throw faultAt(source, path, `the preset "${name}" is not a tree.`);
    species.set(name, parseTree(mergeTree(inClimate(tree, scene), own ?? {}), source, ['species', name]));
  };
  for (const [place, { preset }] of forest.species.entries())
    if (preset) add(preset, ['forest', 'species', place, 'preset']);
  for (const [place, { preset }] of forest.trees.entries())
    if (preset) add(preset, ['forest', 'trees', place, 'preset']);
  return Object.fromEntries(species);
}
