// Follows the scene file of `ramure view`. Only a page that the command serves loads this, and nothing else fetches.
import { resolveScene } from '../scene/resolve.ts';
import { byId } from './dom.ts';
import { latestOnly } from './latest.ts';
import { attempt, report, type ViewerStore } from './state.ts';
import { attachmentsOf } from './tasks/attachments.ts';
import { revised } from './work/edit.ts';
import { commit, openProject, showProject } from './work/history.ts';
import { type Attachments, newProject, workOf } from './work/work.ts';

/** What the server sends at the start and after each save: the last good scene, and why the latest one is not. */
interface Update {
  name: string;
  scene: object;
  /** Of the scene and its files together, and of its files alone. */
  version: string;
  filesVersion: string;
  files: string[];
  fault?: string;
}

/** Resolves when the first scene is in the store, or the server has failed to give one. */
export function followFile(store: ViewerStore): Promise<void> {
  let latest: Update;
  let read: { key: string; attachments: Attachments } | undefined;

  async function show({ name, version, filesVersion, files, ...update }: Update): Promise<void> {
    if (store.state.followed?.version === version) return store.set({ notice: undefined });
    const scene = resolveScene(update.scene);
    const key = `${scene.subject} ${filesVersion}`;
    if (read?.key !== key) {
      const fetched = new Map(await Promise.all(files.map(fetchFile)));
      read = { key, attachments: await attachmentsOf(store, scene, fetched) };
    }
    const { state } = store;
    const project = newProject(workOf(name, scene, read.attachments), true);
    if (state.followed?.name === name) {
      commit(store, revised(state, { name, scene, ...read.attachments }, state.work.origin.camera));
    } else if (state.built || state.followed) openProject(store, project);
    else showProject(store, project);
    store.set({ followed: { name, version } });
  }

  const showLatest = latestOnly(async () => {
    const update = latest;
    await show(update);
    if (update.fault) report(store, update.fault);
  });

  return new Promise((resolve) => {
    // The browser goes on trying to connect, so a server that is started again is followed again.
    const events = new EventSource('live/events');
    events.addEventListener('message', ({ data }) => {
      byId('disconnected').hidden = true;
      latest = JSON.parse(data);
      attempt(store, showLatest).then(resolve);
    });
    events.addEventListener('error', () => {
      byId('disconnected').hidden = false;
      resolve();
    });
  });
}

async function fetchFile(name: string): Promise<[string, Blob]> {
  const response = await fetch(`live/file?${new URLSearchParams({ name })}`);
  if (!response.ok) throw new Error(`The server no longer has ${name}.`);
  return [name, await response.blob()];
}
