// Keeps the address bar and the state in step.
import { latestOnly } from '../latest.ts';
import { settingsOf } from '../settings.ts';
import { fittedSize } from '../stage/fit.ts';
import { isBusy, report, type ViewerStore } from '../state.ts';
import { assetsOf } from './files.ts';
import { commit } from './history.ts';
import { linkTo, readLink } from './link.ts';
import { workOf } from './work.ts';

/** Safari refuses more than 100 changes of address in 30 seconds. */
const PAUSE_MILLISECONDS = 320;

/** Opens what the address holds. A bad link is reported, and leaves the state as it was. */
export async function openAddress(store: ViewerStore): Promise<void> {
  try {
    const { name, scene, settings, isExact } = await readLink(location);
    commit(store, workOf(name, scene, await assetsOf(store, scene, new Map())));
    store.set({ ...settingsOf(settings), ...(!isExact && { fitted: fittedSize(settings) }) });
  } catch (error) {
    report(store, error);
  }
}

/** A link that could not be opened stays in the address bar until the user does something else. */
export function followInAddress(store: ViewerStore): void {
  const fallback = store.state.notice?.isFault ? store.state.work : undefined;
  const write = latestOnly(async () => {
    const before = location.href;
    // A scene that is too large for a link leaves none, rather than the link of an earlier scene.
    const link = await linkTo(store.state, before).catch(() => location.pathname);
    if (location.href === before) history.replaceState(null, '', link);
  });
  let timer: number | undefined;
  let lastChange = -Infinity;
  store.watch(
    (state) => [state.built, isBusy(state), state.isPlaying, ...Object.values(settingsOf(state))],
    (state) => {
      if (!state.built || state.work === fallback || isBusy(state) || state.isPlaying) return;
      // A lone change is written at once, and a run of them when it ends.
      const isLone = performance.now() - lastChange > PAUSE_MILLISECONDS;
      lastChange = performance.now();
      clearTimeout(timer);
      timer = window.setTimeout(write, isLone ? 0 : PAUSE_MILLISECONDS);
    },
  );
  addEventListener('hashchange', () => openAddress(store));
}
