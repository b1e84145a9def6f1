import { h } from '../dom.ts';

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

/** Opens the browser's file chooser. Resolves to no files if it is closed. */
export function chooseFiles(accept = ''): Promise<File[]> {
  return new Promise((resolve) => {
    const end = () => resolve([...(input.files ?? [])]);
    const input: HTMLInputElement = h('input', { type: 'file', accept, multiple: true, change: end, cancel: end });
    input.click();
  });
}
