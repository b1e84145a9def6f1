// What the page says: the scene's name, notices, and the progress of long work.
import { byId, titleOf } from '../dom.ts';
import type { ViewerStore } from '../state.ts';

/** A notice stays this long, and longer if there is much to read. */
const NOTICE_MILLISECONDS = 6000;
const MILLISECONDS_PER_LETTER = 90;
/** Work that is over sooner than this shows no progress. */
const PATIENCE_MILLISECONDS = 350;

export function mountMessages(store: ViewerStore): void {
  store.watch(
    ({ work }) => [work.origin, work.scene.description],
    ({ work }) => {
      const name = titleOf(work.origin.name);
      byId('scene-name').textContent = name;
      byId('description').textContent = byId('description').title = work.scene.description ?? '';
      document.title = `${name} · Ramure`;
    },
  );
  mountNotice(store);
  mountProgress(store);
}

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
      byId('notice').classList.toggle('warning', notice?.isWarning === true);
      byId('notice-text').textContent = notice?.text ?? '';
      if (!notice || notice.isFault || notice.isWarning) return;
      timer = window.setTimeout(dismiss, Math.max(NOTICE_MILLISECONDS, MILLISECONDS_PER_LETTER * notice.text.length));
    },
  );
}

/** Where the share that is done cannot be known, the bar only moves, and the seconds are counted beside it. */
function mountProgress(store: ViewerStore): void {
  const bar = byId<HTMLProgressElement>('progress-bar');
  let timer: number | undefined;
  let start = 0;
  const tick = () => {
    const seconds = Math.floor((performance.now() - start) / 1000);
    byId('progress').hidden = false;
    byId('elapsed').textContent = seconds > 0 ? `${seconds} s` : '';
  };
  byId('cancel').addEventListener('click', () => store.state.tasks.at(-1)?.cancel());
  store.watch(
    ({ tasks, building }) => [tasks, building],
    ({ tasks, building }) => {
      const progress = tasks.at(-1) ?? building;
      if (!progress) {
        clearInterval(timer);
        timer = undefined;
        byId('progress').hidden = true;
        return;
      }
      if (timer === undefined) start = performance.now();
      timer ??= window.setInterval(tick, PATIENCE_MILLISECONDS);
      byId('task').textContent = `${progress.task}…`;
      byId('cancel').hidden = tasks.length === 0;
      if (progress.share) bar.value = progress.share;
      else bar.removeAttribute('value');
    },
  );
}
