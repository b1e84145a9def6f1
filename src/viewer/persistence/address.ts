// Keeps the present entry of the browser's history and the state in step. The entry's address is a link to the scene,
// and its state names the stored project, which has the undo history and the files too.
import { debounced, latestOnly } from '../latest.ts';
import { settingsOf } from '../settings.ts';
import { frameSize } from '../shown.ts';
import { report, type State, type ViewerStore } from '../state.ts';
import { attachmentsOf } from '../tasks/attachments.ts';
import { showProject } from '../work/history.ts';
import { linkTo, readLink } from '../work/link.ts';
import { newProject, type Project, type Work } from '../work/work.ts';
import { changeEntry, type Entry, presentEntry, recoverEntry } from './entry.ts';

/** Safari refuses more than 100 changes of address in 30 seconds. */
const PAUSE_MILLISECONDS = 350;

export class Address {
  private readonly store: ViewerStore;
  private readonly write = debounced(
    latestOnly(() => this.writeLatest()),
    PAUSE_MILLISECONDS,
  );
  /** The opening that is under way, during which the entry belongs to a project that is not yet shown. */
  private opening?: object;
  /** A link that could not be opened stays in the address bar for as long as this work is shown in its place. */
  private standIn?: Work;
  private isTooLarge = false;

  constructor(store: ViewerStore) {
    this.store = store;
    recoverEntry();
    addEventListener('popstate', () => {
      for (const dialog of document.querySelectorAll('dialog')) dialog.close();
      this.open();
    });
  }

  /**
   * Opens what the entry holds. A fault is reported, and leaves the work as it was. A live page takes no scene from a
   * link and asks for no file, since its server is about to send both.
   */
  async open({ isLive = false } = {}): Promise<void> {
    const { store } = this;
    const { id, depth, work } = store.state;
    const entry = presentEntry();
    const opening = {};
    this.opening = opening;
    this.standIn = work;
    // An entry without a state is new: a link has been pasted over the last one.
    store.set({ depth: entry.depth ?? (store.state.built ? depth + 1 : 0) });
    changeEntry({ depth: store.state.depth });
    // Meanwhile, the user may go to another entry or open something else.
    const isWanted = () => this.opening === opening && store.state.id === id;
    try {
      const { project, looking } = await this.read(entry, isLive);
      if (!isWanted()) return;
      if (project) showProject(store, project);
      store.set(looking);
    } catch (error) {
      if (isWanted()) report(store, error);
    } finally {
      if (this.opening === opening) this.opening = undefined;
      this.update();
    }
  }

  /** From now on, the entry follows the state. */
  start(): void {
    const { store } = this;
    store.watch(
      (state) => [state.id, state.work, state.unstored, ...Object.values({ ...stillOf(state), ...frameSize(state) })],
      () => this.update(),
    );
    addEventListener('beforeunload', (event) => {
      if (store.state.unstored === 'all' && (this.isTooLarge || store.state.draft)) event.preventDefault();
    });
  }

  private async read({ id, isRecordStale, pinned }: Entry, isLive: boolean) {
    const { store } = this;
    const reading = readLink(location);
    // The stored project opens even if its address is damaged.
    const link = await reading.catch(() => undefined);
    let project: Project | undefined;
    if (id)
      project = await (await import('./restore.ts')).restoredProject(store, id, { isRecordStale, mayAsk: !isLive });
    if (!project && !isLive) {
      const { scene, origin, fit } = await reading;
      const attachments = await attachmentsOf(store, scene);
      project = newProject({ ...attachments, scene, origin, fit }, attachments.files.size > 0);
    }
    // The viewer's own entries follow the window, unless they came from a link.
    return { project, looking: { ...link?.settings, pinned: id ? pinned : link?.pinned } };
  }

  private get isFollowing(): boolean {
    return !this.opening && this.store.state.work !== this.standIn;
  }

  /** The state is written at once, since a reload may come before the link has been compressed. */
  private update(): void {
    if (!this.isFollowing) return;
    const { id, unstored, pinned } = this.store.state;
    changeEntry({ id, isRecordStale: unstored === 'all', pinned });
    this.write();
  }

  private async writeLatest(): Promise<void> {
    const { state } = this.store;
    const link = await linkTo({ ...state, ...stillOf(state) }, location.href).catch(() => undefined);
    if (!this.isFollowing || presentEntry().id !== state.id) return;
    this.isTooLarge = !link;
    // A scene that is too large for a link leaves none, rather than the link of an earlier scene.
    history.replaceState(history.state, '', link ?? location.pathname);
  }
}

/** A moment is kept only while it is paused. */
const stillOf = (state: State) => ({ ...settingsOf(state), playback: state.isPlaying ? undefined : state.playback });
