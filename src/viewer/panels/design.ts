// The scene's controls, all from its schema: first the few that matter most, then a folder for each section.
import { followingSea } from '../../jobs/open/implied-scenes.ts';
import { climateOf } from '../../scene/climate.ts';
import { resolveScene } from '../../scene/resolve.ts';
import { type Scene, sceneSchema } from '../../scene/schema.ts';
import { buttons, fixed, folder, group, shownIf } from '../controls/containers.ts';
import { Controls, type Form } from '../controls/controls.ts';
import { type Control, type Field, fieldOf, fieldsIn } from '../controls/field.ts';
import { selectedTreeControls, speciesControls } from '../controls/forest.ts';
import { leafPreview } from '../controls/leaf-preview.ts';
import { newSpecies, newStratum, SPECIES, STRATA } from '../controls/lists.ts';
import { matrixEditor } from '../controls/matrix.ts';
import { seedGrid } from '../controls/seeds.ts';
import { isUnused } from '../controls/unused.ts';
import { h, titled } from '../dom.ts';
import { bindButton } from '../shell/buttons.ts';
import type { ViewerStore } from '../state.ts';
import { edit, knownSpecies, type Path, withValueAt } from '../work/edit.ts';

/** Away from their folder, these names need its name too. */
const VAGUE = ['azimuth', 'elevation', 'width', 'size', 'count', 'cover'];

export function mountPanel(store: ViewerStore, panel: HTMLElement): void {
  const controls = new Controls(store, sceneForm(store));
  const inside = (field: Field, path: Path, make: () => Control) => shownIf(() => controls.isShown(field, path), make);

  function primaries(field: Field, path: Path): Control[] {
    return fieldsIn(field).flatMap(([key, part]) => {
      const at = [...path, key];
      if (part.primary) return controls.one(part, at, titled(VAGUE.includes(key) ? `${path.at(-1)} ${key}` : key));
      const inner = primaries(part, at);
      return inner.length > 0 ? inside(part, at, () => group(...inner)) : [];
    });
  }

  const scene = fieldOf(sceneSchema);
  const { tree, seed } = scene.properties ?? {};
  const sections = (isWanted: (key: string) => boolean) =>
    controls.all(fieldsIn(scene).filter(([key, field]) => field.properties && key !== 'tree' && isWanted(key)));
  const isSubject = (key: string) => scene.properties?.[key].when?.subject?.length === 1;
  const choices = fieldsIn(scene).filter(([key, field]) => field.enum && key !== 'subject');
  const parts = fieldsIn(tree).filter(([, field]) => field.properties);
  const measures = fieldsIn(tree).filter(([, field]) => !field.properties);
  const hasMeasures = () => measures.some(([key, field]) => controls.isShown(field, ['tree', key]));
  const named = (title: string, tip: string, make: () => Control) => folder(() => title, tip, make);
  const heading = (text: string) => fixed(h('h2', {}, text));

  const reseed = bindButton(store, h('button', { class: 'primary', 'data-command': 'seed' }, 'New seed'));
  const form = group(
    selectedTreeControls(store),
    inside(seed, ['seed'], () => buttons(reseed)),
    ...primaries(scene, []),
    inside(seed, ['seed'], () => named('Other seeds', 'The same scene from other seeds', () => fixed(seedGrid(store)))),
    heading('The subject'),
    // The tree's sections are the most used, so they stand at the top level.
    inside(tree, ['tree'], () =>
      group(
        shownIf(hasMeasures, () => named('Size and age', 'The whole tree', () => controls.all(measures, ['tree']))),
        controls.all(parts, ['tree']),
      ),
    ),
    sections(isSubject),
    speciesControls(store, controls),
    heading('The picture'),
    sections((key) => !isSubject(key)),
    named('Rendering', 'Hidden faces, detail and backdrop', () => controls.all(choices)),
    buttons(h('button', { click: () => store.set({ tab: 'text' }) }, 'Edit the scene as text…')),
  );
  panel.append(form.element);
  store.watch(
    ({ work, tab, selected, designed }) => [work, tab, selected, designed],
    ({ tab }) => tab === 'design' && form.refresh(),
  );
}

/** What an elevation file implied for one sea follows it to the next, as on the command line. */
function write(store: ViewerStore, path: Path, value: unknown, gesture?: object): void {
  const { scene, assets } = store.state.work;
  const { file } = scene.relief;
  const elevation = file && path[0] === 'relief' && assets.elevations?.get(file);
  if (elevation) {
    const { relief } = resolveScene(withValueAt(scene, path, value) as Scene);
    edit(store, ['relief'], { ...relief, ...followingSea(file, elevation, scene.relief, relief) }, gesture);
  } else if (path[0] === 'wind') edit(store, ['wind'], { ...climateOf(scene).wind, [path[1]]: value }, gesture);
  else edit(store, path, value, gesture);
}

function sceneForm(store: ViewerStore): Form {
  // A landscape always shows a season and a wind. A lone tree's are among its foliage's controls.
  const read = () => {
    const { scene } = store.state.work;
    return scene.subject === 'landscape' ? { ...scene, ...climateOf(scene) } : scene;
  };
  const strata = Object.keys(STRATA) as (keyof typeof STRATA)[];
  return {
    read,
    write: (path, value, gesture) => write(store, path, value, gesture),
    // A file is changed by opening another.
    hides: (path) => path.at(-1) === 'file' || isUnused(store.state.work, path),
    extras: {
      'tree.topology.matrix': (path) => matrixEditor(store, 'matrix', path.slice(0, -2)),
      'tree.topology.evolution': (path) => matrixEditor(store, 'evolution', path.slice(0, -2)),
      'tree.leaf': (path) => leafPreview(store, path.slice(0, -1)),
      display: () => h('p', { class: 'hint' }, 'The scene’s own size. Changing it turns off “Fit window”.'),
    },
    // A skeleton from a file has a height only if it is to be scaled.
    blanks: {
      'tree.height': 'Its own',
      'forest.years': 'Grown',
      'moon.azimuth': 'By the sun',
      'moon.elevation': 'By the sun',
    },
    words: { 'forest.species.*.preset': () => [...new Set([...SPECIES, ...Object.keys(knownSpecies(store.state))])] },
    additions: {
      'relief.strata': Object.fromEntries(strata.map((kind) => [`Add ${kind}`, () => newStratum(read(), kind)])),
      'forest.species': { 'Add a species': () => newSpecies(read()) },
    },
  };
}
