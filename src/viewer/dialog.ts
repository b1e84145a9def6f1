import { h } from './dom.ts';

/** Shows a modal dialog, which leaves the page when it is closed. */
export function showDialog(title: string, ...content: Node[]): HTMLDialogElement {
  const dialog: HTMLDialogElement = h(
    'dialog',
    { 'aria-label': title, close: () => dialog.remove() },
    h('header', {}, h('h2', {}, title), h('button', { 'aria-label': 'Close', click: () => dialog.close() }, '✕')),
    ...content,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Asks before something is done that cannot be undone. */
export function confirmed(title: string, question: string, action: string): Promise<boolean> {
  const dialog: HTMLDialogElement = showDialog(
    title,
    h('p', {}, question),
    h(
      'footer',
      {},
      h('button', { autofocus: true, click: () => dialog.close() }, 'Cancel'),
      h('button', { class: 'primary', click: () => dialog.close(action) }, action),
    ),
  );
  return new Promise((resolve) => dialog.addEventListener('close', () => resolve(dialog.returnValue === action)));
}

/** Opens the browser's file chooser. Resolves to no files if it is closed. */
export function chooseFiles(accept = ''): Promise<File[]> {
  return new Promise((resolve) => {
    const end = () => resolve([...(input.files ?? [])]);
    const input: HTMLInputElement = h('input', { type: 'file', accept, multiple: true, change: end, cancel: end });
    input.click();
  });
}
