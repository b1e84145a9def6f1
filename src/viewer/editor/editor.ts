// CodeMirror, dressed for the page.
import { acceptCompletion, autocompletion, closeBrackets } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { json } from '@codemirror/lang-json';
import { bracketMatching, foldGutter, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { type Diagnostic, linter } from '@codemirror/lint';
import { Annotation, EditorState, type Extension, Transaction } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers, tooltips } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { completions } from './completion.ts';

const LINT_MILLISECONDS = 300;

const COLOURS = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--text)' },
  { tag: tags.string, color: 'var(--accent)' },
  { tag: [tags.number, tags.bool, tags.null], color: '#8fc7f0' },
]);

/** Marks a change that the user did not type. */
const shown = Annotation.define<boolean>();

export interface EditorHooks {
  onType(text: string): void;
  onApply(): void;
  faultsIn(text: string): Diagnostic[];
}

export class Editor {
  readonly view = new EditorView();
  private readonly extensions: Extension;

  constructor({ onType, onApply, faultsIn }: EditorHooks) {
    const handled = (job: () => void) => () => {
      job();
      return true;
    };
    this.extensions = [
      lineNumbers(),
      foldGutter(),
      highlightActiveLine(),
      history(),
      json(),
      syntaxHighlighting(COLOURS),
      bracketMatching(),
      closeBrackets(),
      indentOnInput(),
      autocompletion({ override: [completions], icons: false }),
      tooltips({ parent: document.body }),
      linter(({ state }) => faultsIn(state.doc.toString()), { delay: LINT_MILLISECONDS }),
      keymap.of([
        { key: 'Mod-Enter', run: handled(onApply) },
        { key: 'Tab', run: acceptCompletion },
        { key: 'Escape', run: handled(() => this.view.contentDOM.blur()) },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.theme({}, { dark: true }),
      EditorView.contentAttributes.of({ 'aria-label': 'The scene, as JSON' }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged && !transactions.some((each) => each.annotation(shown))) onType(this.text);
      }),
    ];
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Starts afresh, with nothing to undo. */
  reset(doc: string): void {
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
  }

  /** Changes only what differs, so that the cursor and the scroll position stay. */
  show(text: string, { isUndoable = false } = {}): void {
    const old = this.text;
    if (old === text) return;
    const shortest = Math.min(old.length, text.length);
    let [head, tail] = [0, 0];
    while (head < shortest && old[head] === text[head]) head++;
    while (tail < shortest - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    this.view.dispatch({
      changes: { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) },
      annotations: [shown.of(true), Transaction.addToHistory.of(isUndoable)],
    });
  }

  reveal(place: number): void {
    this.view.dispatch({ selection: { anchor: place }, effects: EditorView.scrollIntoView(place, { y: 'center' }) });
    this.view.focus();
  }
}
