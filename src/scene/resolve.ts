import { suggestionOrList } from '../params/suggest.ts';
import { faultAt, parseOrExplain, type Source } from './faults.ts';
import { isRecord, merge } from './merge.ts';
import { presets } from './presets.ts';
import { type Scene, sceneSchema } from './schema.ts';
import { treeSchema } from './tree-params.ts';

/** In degrees. */
const LANDSCAPE_ELEVATION = 25;

/**
 * Checks a scene, copies in the presets that it names and fills in every default. The result names nothing but the
 * user's own files, so it draws the same however the presets change; and resolving it again changes nothing.
 */
export function resolveScene(input: unknown, source: Source = { name: 'The scene' }): Scene {
  if (!isRecord(input)) throw faultAt(source, [], 'expected keys and values in { }, such as { "extends": "oak" }.');
  if (typeof input.version === 'number' && input.version > 1) {
    throw faultAt(source, ['version'], `this is version ${input.version} of the format, which needs a newer Ramure.`);
  }
  const whole = withImplied(extended(input, source));
  const scene = parseOrExplain(sceneSchema, whole, source);
  if (scene.lineup) {
    scene.lineup = scene.lineup.map((changes, place) =>
      withDefaults(changes, parseOrExplain(treeSchema, merge(scene.tree, changes), source, ['lineup', place])),
    );
  }
  if (scene.subject === 'landscape') {
    scene.species = speciesOf(scene, isRecord(whole.species) ? whole.species : {}, source);
    scene.camera = { ...scene.camera, aspect: scene.camera.aspect ?? [scene.display.width, scene.display.height] };
  }
  return scene;
}

/** `$schema` is for editors, and means nothing here. */
function extended(
  { extends: name, $schema: _, ...own }: Record<string, unknown>,
  source: Source,
): Record<string, unknown> {
  return merge(name === undefined ? {} : presetNamed(name, source, ['extends']), own);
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
function speciesOf({ forest }: Scene, written: Record<string, unknown>, source: Source): Scene['species'] {
  const species = new Map<string, Scene['tree']>();
  const add = (name: string, path: PropertyKey[]) => {
    if (species.has(name)) return;
    const own = Object.hasOwn(written, name) && isRecord(written[name]) ? written[name] : undefined;
    const isOnlyOwn = own && !presets.some((preset) => preset.name === name);
    const { tree } = isOnlyOwn ? { tree: {} } : presetNamed(name, source, path);
    if (!isRecord(tree)) throw faultAt(source, path, `the preset "${name}" is not a tree.`);
    species.set(name, parseOrExplain(treeSchema, merge(tree, own ?? {}), source, ['species', name]));
  };
  for (const [place, { preset }] of forest.species.entries()) add(preset, ['forest', 'species', place, 'preset']);
  for (const [place, { preset }] of forest.trees.entries())
    if (preset) add(preset, ['forest', 'trees', place, 'preset']);
  return Object.fromEntries(species);
}
