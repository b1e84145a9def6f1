import { attempt, type ViewerStore } from '../state.ts';
import { openFiles } from '../tasks/attachments.ts';

/** Files dropped anywhere on the page are opened. */
export function mountDropping(store: ViewerStore): void {
  const showTarget = (isShown: boolean) => document.body.classList.toggle('dropping', isShown);
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    showTarget(!document.querySelector('dialog[open]'));
  });
  addEventListener('dragleave', ({ relatedTarget }) => relatedTarget || showTarget(false));
  const onDrop = (event: DragEvent) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    showTarget(false);
    if (files.length === 0) return;
    event.preventDefault();
    // A dialog that asks for a file takes it.
    if (document.querySelector('dialog[open]')) return;
    event.stopPropagation();
    attempt(store, () => openFiles(store, files));
  };
  // In the capturing phase, or the editor would paste the file's text.
  addEventListener('drop', onDrop, { capture: true });
}
