import { byId } from '../dom.ts';
import { attempt, type Tab, type ViewerStore } from '../state.ts';

type Panel = { mountPanel(store: ViewerStore, panel: HTMLElement): void };

const PANELS: Record<Tab, (() => Promise<Panel>) | undefined> = {
  view: undefined,
  gallery: () => import('../panels/gallery.ts'),
  design: () => import('../panels/design.ts'),
  text: () => import('../panels/text.ts'),
  inspect: () => import('../panels/inspect.ts'),
  files: () => import('../panels/files.ts'),
};

/** As in phone.css. */
const compact = matchMedia('(width < 700px), (height < 480px)');

export const firstTab = (): Tab => (compact.matches ? 'view' : 'design');

/** A panel's code is loaded when its tab is first shown, and not before the first picture or a fault in its place. */
export function mountTabs(store: ViewerStore): void {
  const mounted = new Set<Tab>();
  store.watch(
    ({ tab, picture, notice }) => [tab, picture === undefined, notice?.isFault],
    ({ tab, picture, notice }) => {
      const load = PANELS[tab];
      document.body.dataset.tab = tab;
      for (const name of Object.keys(PANELS)) byId(`${name}-panel`).hidden = name !== tab;
      if (!picture && !notice?.isFault) return;
      // A task of its own lets the picture reach the screen first.
      setTimeout(() => document.body.classList.add('ready'));
      if (!load || mounted.has(tab)) return;
      mounted.add(tab);
      setTimeout(() => attempt(store, async () => (await load()).mountPanel(store, byId(`${tab}-panel`))));
    },
  );
  store.watch(
    ({ draft }) => [draft === undefined],
    ({ draft }) => document.body.classList.toggle('drafting', draft !== undefined),
  );
  mountViewPanel(store);
}

/** On a small screen, the strips around the picture move into a panel, where their buttons have room for a finger. */
function mountViewPanel(store: ViewerStore): void {
  const strips = ['views', 'plays', 'captions'].map((id) => ({ strip: byId(id), home: new Comment() }));
  for (const { strip, home } of strips) strip.before(home);
  const arrange = () => {
    for (const { strip, home } of strips) {
      if (compact.matches) byId('view-panel').append(strip);
      else home.after(strip);
    }
    if (!compact.matches && store.state.tab === 'view') store.set({ tab: 'design' });
  };
  compact.addEventListener('change', arrange);
  arrange();
}
