import { attempt, type ViewerStore } from '../state.ts';
import { openFiles } from '../tasks/attachments.ts';

/** Files dropped anywhere on the page are opened. */
export function mountDropping(store: ViewerStore): void {
  const showTarget = (isShown: boolean) => document.body.classList.toggle('dropping', isShown);
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    showTarget(!document.querySelector('dialog'));
  });
  addEventListener('dragleave', ({ relatedTarget }) => relatedTarget || showTarget(false));
  addEventListener('drop', (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    showTarget(false);
    if (files.length === 0 || event.defaultPrevented) return;
    event.preventDefault();
    attempt(store, () => openFiles(store, files));
  });
}
