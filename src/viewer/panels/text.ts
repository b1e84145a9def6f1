// The whole scene as JSON, for what has no control: lineups, camera paths, polyhedra, placed trees. What is typed is the
// project's draft, which is kept like the rest of it until it has been applied and built.
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import type { Scene } from '../../scene/schema.ts';
import { h } from '../dom.ts';
import { Editor } from '../editor/editor.ts';
import { check, refusalsIn } from '../editor/faults.ts';
import { debounced } from '../latest.ts';
import { attempt, type State, type ViewerStore } from '../state.ts';
import { importText } from '../tasks/import.ts';
import type { SceneText, Work } from '../work/work.ts';

/** The text follows a drag when that has paused for this long. */
const FOLLOW_MILLISECONDS = 150;

export function mountPanel(store: ViewerStore, panel: HTMLElement): void {
  /** What the editor showed before the user began to type. */
  let applied = textOf(store.state.work);
  const editor = new Editor({ onType, onApply: () => attempt(store, apply), faultsIn });
  const status = h('p', { role: 'status', class: 'hint' });
  const discard = h('button', { click: discardDraft }, 'Discard');
  const applyButton = h(
    'button',
    { class: 'primary', title: 'Ctrl+Enter', click: () => attempt(store, apply) },
    'Apply',
  );
  panel.append(editor.view.dom, h('footer', {}, status, discard, applyButton));

  function onType(source: string): void {
    const { camera } = store.state.draft ?? applied;
    store.set({ draft: source === applied.source ? undefined : { source, camera }, isModified: true });
  }

  /** Also puts the first fault under the text, where it shows wherever that is scrolled to. */
  function faultsIn(source: string): Diagnostic[] {
    const { work, draft, refusal } = store.state;
    const refused = refusal?.work.text?.source === source && draft ? refusal : undefined;
    const { fault } = check(source);
    const faults = refused ? refusalsIn(source, work.scene, refused.work.scene, refused.reason) : fault ? [fault] : [];
    const line = faults.length > 0 ? `Line ${source.slice(0, faults[0].from).split('\n').length}: ` : '';
    const message = refused?.reason ?? fault?.message;
    status.textContent = message ? line + message : draft ? 'Not applied yet.' : 'Ctrl+Space lists keys and values.';
    status.classList.toggle('fault', message !== undefined);
    return faults;
  }

  function showFaults(): void {
    const faults = faultsIn(editor.text);
    editor.view.dispatch(setDiagnostics(editor.view.state, faults));
    if (faults.length > 0) editor.reveal(faults[0].from);
  }

  async function apply(): Promise<void> {
    const { draft } = store.state;
    if (!draft) return;
    const { fault, base } = check(draft.source);
    if (fault) showFaults();
    else await importText(store, draft, base);
  }

  /** The editor's own Undo brings the draft back. */
  function discardDraft(): void {
    applied = textOf(store.state.work);
    editor.show(applied.source, { isUndoable: true });
    store.set({ draft: undefined, isModified: true });
  }

  const follow = debounced(() => {
    const { work, draft, tab } = store.state;
    if (tab !== 'text') return;
    applied = textOf(work);
    editor.show((draft ?? applied).source);
  }, FOLLOW_MILLISECONDS);

  store.watch(
    ({ id }) => [id],
    (state) => editor.text === shownText(state) || editor.reset(shownText(state)),
  );
  store.watch(({ work, draft, tab }) => [work, draft === undefined, tab], follow);
  store.watch(
    ({ draft }) => [draft === undefined],
    ({ draft }) => {
      discard.disabled = applyButton.disabled = !draft;
      if (!draft) faultsIn(editor.text);
    },
  );
  store.watch(
    ({ refusal }) => [refusal],
    ({ refusal, draft }) => draft && refusal?.work.text && showFaults(),
  );
}

const shownText = ({ draft, work }: State): string => (draft ?? textOf(work)).source;

const textOf = ({ text, scene }: Work): SceneText => text ?? { source: printed(scene), camera: scene.camera };

/** Lists of numbers are easier to read on one line. */
const printed = (scene: Scene): string =>
  JSON.stringify(scene, null, 2).replace(/\[\n[-\d.e,\s]+\]/g, (list) =>
    list.replace(/\s+/g, '').replaceAll(',', ', '),
  );
