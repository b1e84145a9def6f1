// Puts each project on the shelf as it changes.
import { byId, contextOf, h } from '../dom.ts';
import type { Picture } from '../drawing/picture.ts';
import { debounced } from '../latest.ts';
import type { State, ViewerStore } from '../state.ts';
import { newId } from '../work/work.ts';
import { claim } from './lock.ts';
import { pruneShelf, shelve } from './shelf.ts';

const PAUSE_MILLISECONDS = 400;
const THUMBNAIL = { width: 160, height: 120 };

const WARNINGS = {
  all: 'This browser’s storage is full or turned off. Save the scene before you leave.',
  files: 'This browser has no room for the scene’s files, and will ask for them again.',
};

export function mountAutosave(store: ViewerStore): void {
  let pending: State | undefined;
  let thumbnail: { id: string; picture: Picture; image: ImageData } | undefined;

  async function flush(): Promise<void> {
    const state = pending;
    pending = undefined;
    if (!state) return;
    const { picture } = store.state;
    if (picture?.work.origin === state.work.origin && picture !== thumbnail?.picture) {
      thumbnail = { id: state.id, picture, image: thumbnailOf(picture) };
    }
    const unstored = await shelve(state, thumbnail?.id === state.id ? thumbnail.image : undefined);
    if (store.state.id === state.id) store.set({ unstored });
  }

  const flushSoon = debounced(flush, PAUSE_MILLISECONDS);
  store.watch(
    ({ id }) => [id],
    ({ id }) => {
      flush().then(pruneShelf);
      claim(id);
    },
  );
  store.watch(
    // Once the present work has been drawn it is stored again, for its thumbnail.
    ({ id, work, past, draft, picture }) => [id, work, past, draft, picture?.work === work],
    (state) => {
      if (!state.isModified) return;
      if (state.isBorrowed) return store.set({ id: newId(), isBorrowed: false });
      pending = state;
      flushSoon();
    },
  );
  addEventListener('beforeunload', flush);
  addEventListener('pagehide', flush);
  document.addEventListener('visibilitychange', flush);
  store.watch(
    ({ unstored }) => [unstored],
    ({ unstored }) => (byId('unstored').textContent = unstored ? WARNINGS[unstored] : ''),
  );
}

/** The middle of the picture, as much of it as has the thumbnail's shape. */
function thumbnailOf({ shots: [{ bitmap }] }: Picture): ImageData {
  const { width, height } = THUMBNAIL;
  const context = contextOf(h('canvas', THUMBNAIL));
  const scale = Math.max(width / bitmap.width, height / bitmap.height);
  const [across, down] = [scale * bitmap.width, scale * bitmap.height];
  context.imageSmoothingQuality = 'medium';
  context.drawImage(bitmap, (width - across) / 2, (height - down) / 2, across, down);
  return context.getImageData(0, 0, width, height);
}
