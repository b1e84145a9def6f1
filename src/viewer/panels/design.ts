// The scene's controls, all from its schema: first the few that matter most, then a folder for each section.
import { GUI } from 'lil-gui';
import { sceneSchema } from '../../scene/schema.ts';
import { addButton, addElement, addFolder, Controls, together } from '../controls/controls.ts';
import { applies, type Field, fieldOf, fieldsIn, type Refresh } from '../controls/field.ts';
import { leafPreview } from '../controls/leaf-preview.ts';
import { matrixEditor } from '../controls/matrix.ts';
import { editAsText } from '../controls/scene-text.ts';
import { seedGrid } from '../controls/seeds.ts';
import { isUnused } from '../controls/unused.ts';
import { h, titled } from '../dom.ts';
import { bindButton } from '../shell/buttons.ts';
import type { ViewerStore } from '../state.ts';
import { edit, type Path } from '../work/edit.ts';

/** Away from their folder, these names need its name too. */
const VAGUE = ['azimuth', 'elevation', 'width', 'size', 'count'];

export function mountPanel(store: ViewerStore, panel: HTMLElement): void {
  const gui = new GUI({ container: panel, title: 'Design' });
  const read = () => store.state.work.scene;
  const controls = new Controls(
    {
      read,
      write: (path, value) => edit(store, path, oddIfLobes(store, path, value)),
      hides: (path) => isUnused(read(), path),
    },
    {
      'tree.topology.matrix': () => matrixEditor(store, 'matrix'),
      'tree.topology.evolution': () => matrixEditor(store, 'evolution'),
      'tree.leaf': () => leafPreview(store),
      display: () => h('p', { class: 'hint' }, 'The scene’s own size. Changing it turns off “Fit window”.'),
    },
  );

  function addPrimaries(field: Field, path: Path, isWanted: () => boolean): Refresh[] {
    return fieldsIn(field).flatMap(([key, part]) => {
      const at = [...path, key];
      if (!part.primary) return addPrimaries(part, at, () => isWanted() && applies(part, at, read()));
      return controls.add(gui, part, at, titled(VAGUE.includes(key) ? `${path.at(-1)} ${key}` : key), isWanted);
    });
  }

  const scene = fieldOf(sceneSchema);
  const { tree } = scene.properties ?? {};
  const isTree = () => applies(tree, ['tree'], read());
  const sections = (isWanted: (key: string) => boolean) =>
    fieldsIn(scene).filter(([key, field]) => field.properties && key !== 'tree' && isWanted(key));
  const isSubject = (key: string) => scene.properties?.[key].when?.subject?.length === 1;
  const choices = fieldsIn(scene).filter(([key, field]) => field.enum && key !== 'subject');
  const parts = fieldsIn(tree).filter(([, field]) => field.properties);
  const measures = { ...tree, properties: Object.fromEntries(fieldsIn(tree).filter(([, field]) => !field.properties)) };
  const addHeading = (text: string) => addElement(gui, h('h2', {}, text));

  const reseed = bindButton(store, h('button', { class: 'primary', 'data-command': 'seed' }, 'New seed'));
  const refresh = together([
    addElement(gui, h('div', { class: 'row' }, reseed)),
    ...addPrimaries(scene, [], () => true),
    addFolder(
      gui,
      () => 'Other seeds',
      'The same scene from other seeds',
      (folder) => addElement(folder, seedGrid(store)),
    ),
    addHeading('The subject'),
    // The tree's sections are the most used, so they stand at the top level.
    controls.add(gui, measures, ['tree'], 'Size and age'),
    ...parts.map(([key, field]) => controls.add(gui, field, ['tree', key], titled(key), isTree)),
    controls.addAll(gui, sections(isSubject)),
    addHeading('The picture'),
    controls.addAll(
      gui,
      sections((key) => !isSubject(key)),
    ),
    addFolder(
      gui,
      () => 'Rendering',
      'Hidden faces, detail and backdrop',
      (folder) => controls.addAll(folder, choices),
    ),
  ]);
  addButton(gui, 'Edit the scene as text…', () => editAsText(store));
  store.watch(
    ({ work, tab }) => [work, tab],
    ({ tab }) => tab === 'design' && refresh(),
  );
}

/** A leaf has an odd number of lobes, which a JSON Schema cannot say, so its slider skips the even ones. */
function oddIfLobes({ state }: ViewerStore, path: Path, value: unknown): unknown {
  const isEven = path.at(-1) === 'lobes' && Number(value) % 2 === 0;
  return isEven ? Number(value) + Math.sign(Number(value) - state.work.scene.tree.leaf.lobes) : value;
}
