import { byId } from '../dom.ts';
import { attempt, type Tab, type ViewerStore } from '../state.ts';

type Panel = { mountPanel(store: ViewerStore, panel: HTMLElement): void };

const PANELS: Record<Tab, () => Promise<Panel>> = {
  gallery: () => import('../panels/gallery.ts'),
  design: () => import('../panels/design.ts'),
  inspect: () => import('../panels/inspect.ts'),
  files: () => import('../panels/files.ts'),
};

/** A panel's code is loaded when its tab is first shown, and never before the first picture. */
export function mountTabs(store: ViewerStore): void {
  const mounted = new Set<Tab>();
  store.watch(
    ({ tab, picture }) => [tab, picture === undefined],
    ({ tab, picture }) => {
      for (const name of Object.keys(PANELS)) byId(`${name}-panel`).hidden = name !== tab;
      if (!picture || mounted.has(tab)) return;
      mounted.add(tab);
      const mount = async () => (await PANELS[tab]()).mountPanel(store, byId(`${tab}-panel`));
      // A task of its own lets the picture reach the screen first.
      setTimeout(() => attempt(store, mount));
    },
  );
}
