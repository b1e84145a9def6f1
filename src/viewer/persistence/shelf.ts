// The projects that the browser keeps, in IndexedDB. Files have a database of their own, where each is written once,
// and where a large one holds up no edit.
import { clear, createStore, del, get, promisifyRequest, values } from 'idb-keyval';
import type { Project } from '../work/work.ts';
import { contentsOf, FORMAT, type ProjectRecord, recordOf } from './record.ts';

/** Of the scenes that were only opened or looked around. One that was edited stays until the user removes it. */
const MOST_UNEDITED = 12;

const records = createStore('ramure-projects', 'projects');
/** By [project, file]. */
const files = createStore('ramure-files', 'files');

export interface Shelved {
  record: ProjectRecord;
  contents: Map<string, Blob>;
  unstored?: Project['unstored'];
}

/** What the browser is still writing, or has refused. Back and the shelf have it for as long as the page is open. */
const inMemory = new Map<string, Shelved>();

/** Files for which there was no room. One may be huge, so it is not offered again until room has been made. */
let refused = new WeakSet<Blob>();

/** Sends a "change" whenever this page has changed the shelf. */
export const shelfEvents = new EventTarget();

const announce = () => shelfEvents.dispatchEvent(new Event('change'));

/** Resolves to what could not be kept, if anything. */
export async function shelve(project: Project, thumbnail?: ImageData): Promise<Project['unstored']> {
  const shelved: Shelved = { record: { ...recordOf(project), thumbnail }, contents: contentsOf(project) };
  const writes = Promise.allSettled([putRecord(shelved.record), putFiles(project.id, shelved.contents)]);
  inMemory.set(project.id, shelved);
  const [isRecordLost, areFilesLost] = (await writes).map(({ status }) => status === 'rejected');
  shelved.unstored = isRecordLost ? 'all' : areFilesLost ? 'files' : undefined;
  if (!shelved.unstored && inMemory.get(project.id) === shelved) inMemory.delete(project.id);
  announce();
  return shelved.unstored;
}

/** If the stored record is known to be stale, only what this page holds will do. */
export async function takeDown(id: string, isRecordStale = false): Promise<Shelved | undefined> {
  if (inMemory.has(id) || isRecordStale) return inMemory.get(id);
  const record = await orNothing(() => get<ProjectRecord>(id, records));
  return record && { record, contents: (await orNothing(() => getFiles(id))) ?? new Map() };
}

/** The latest first. */
export async function listShelf(): Promise<ProjectRecord[]> {
  const stored = (await orNothing(() => values<ProjectRecord>(records))) ?? [];
  const held = [...inMemory.values()].map(({ record }) => record);
  return [...stored.filter(({ id, format }) => format <= FORMAT && !inMemory.has(id)), ...held].sort(
    (a, b) => b.time - a.time,
  );
}

export const isEdited = ({ past, future, draft }: ProjectRecord): boolean =>
  past.length + future.length > 0 || draft !== undefined;

export async function removeFromShelf(id: string): Promise<void> {
  refused = new WeakSet();
  inMemory.delete(id);
  await orNothing(() => Promise.all([del(id, records), putFiles(id, new Map())]));
  announce();
}

export async function clearShelf(): Promise<void> {
  refused = new WeakSet();
  inMemory.clear();
  await orNothing(() => Promise.all([clear(records), clear(files)]));
  announce();
}

export async function pruneShelf(): Promise<void> {
  const unedited = (await listShelf()).filter((record) => !isEdited(record));
  for (const { id } of unedited.slice(MOST_UNEDITED)) await removeFromShelf(id);
}

/** The write is committed without waiting for an answer, so it is done even if the page is closing. */
const putRecord = async (record: ProjectRecord): Promise<unknown> =>
  records('readwrite', (store) => {
    store.put(record, record.id);
    store.transaction.commit();
    return promisifyRequest(store.transaction);
  });

const filesOf = (id: string) => IDBKeyRange.bound([id], [id, []]);

/** Adds the files that are new, and removes those that no step needs any more. */
const putFiles = async (id: string, contents: Map<string, Blob>): Promise<void> =>
  files('readwrite', async (store) => {
    const held = (await promisifyRequest(store.getAllKeys(filesOf(id)))).map((key) => (key as string[])[1]);
    const added = [...contents].filter(([key]) => !held.includes(key));
    for (const key of held) if (!contents.has(key)) store.delete([id, key]);
    if (added.every(([, content]) => refused.has(content)) && added.length > 0) throw new Error('There is no room.');
    try {
      for (const [key, content] of added) store.put({ key, content }, [id, key]);
      await promisifyRequest(store.transaction);
    } catch (error) {
      for (const [, content] of added) refused.add(content);
      throw error;
    }
  });

const getFiles = (id: string): Promise<Map<string, Blob>> =>
  files('readonly', async (store) => {
    const held: { key: string; content: Blob }[] = await promisifyRequest(store.getAll(filesOf(id)));
    return new Map(held.map(({ key, content }) => [key, content]));
  });

/** Storage that is denied holds nothing. */
async function orNothing<Result>(job: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await job();
  } catch {
    return undefined;
  }
}
