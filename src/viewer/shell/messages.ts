// What the page says: the scene's name, notices, and the progress of long work.
import { byId, titled } from '../dom.ts';
import type { ViewerStore } from '../state.ts';

const NOTICE_MILLISECONDS = 6000;
/** Work that is over sooner than this shows no progress. */
const PATIENCE_MILLISECONDS = 350;

export function mountMessages(store: ViewerStore): void {
  store.watch(
    ({ work }) => [work.origin, work.scene.description],
    ({ work }) => {
      const name = work.origin.name.includes('.') ? work.origin.name : titled(work.origin.name);
      byId('scene-name').textContent = name;
      byId('description').textContent = byId('description').title = work.scene.description ?? '';
      document.title = `${name} · Ramure`;
    },
  );
  mountNotice(store);
  mountProgress(store);
}

/** A fault stays until it is dismissed. */
function mountNotice(store: ViewerStore): void {
  const dismiss = () => store.set({ notice: undefined });
  let timer: number | undefined;
  byId('dismiss').addEventListener('click', dismiss);
  store.watch(
    ({ notice }) => [notice],
    ({ notice }) => {
      clearTimeout(timer);
      byId('notice').hidden = !notice;
      byId('notice').classList.toggle('fault', notice?.isFault === true);
      byId('notice-text').textContent = notice?.text ?? '';
      if (notice && !notice.isFault) timer = window.setTimeout(dismiss, NOTICE_MILLISECONDS);
    },
  );
}

function mountProgress(store: ViewerStore): void {
  const bar = byId<HTMLProgressElement>('progress-bar');
  let timer: number | undefined;
  byId('cancel').addEventListener('click', () => store.state.errand?.cancel());
  store.watch(
    ({ errand, building }) => [errand, building],
    ({ errand, building }) => {
      const progress = errand ?? building;
      if (!progress) {
        clearTimeout(timer);
        timer = undefined;
        byId('progress').hidden = true;
        return;
      }
      timer ??= window.setTimeout(() => byId('progress').removeAttribute('hidden'), PATIENCE_MILLISECONDS);
      byId('task').textContent = `${progress.task}…`;
      byId('cancel').hidden = !errand;
      bar.hidden = progress.share === undefined;
      bar.value = progress.share ?? 0;
    },
  );
}
