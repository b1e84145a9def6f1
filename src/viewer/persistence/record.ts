// A project as the browser keeps it. What one release has written, every later one must read.
import { InputError } from '../../core/input-error.ts';
import { resolveScene } from '../../scene/resolve.ts';
import type { Scene } from '../../scene/schema.ts';
import { sharing } from '../work/sharing.ts';
import { type Files, NO_ATTACHMENTS, newId, type Project, type Step, type Work, worksOf } from '../work/work.ts';

/** The version of the record. Each scene in it has a version of its own. */
export const FORMAT = 1;

/** For each file, its name in the scene and the key of its content, which is stored apart. */
type FileList = [name: string, key: string][];

interface StoredWork extends Omit<Work, 'files' | 'assets'> {
  files: FileList;
}

export interface ProjectRecord extends Pick<Project, 'id' | 'draft' | 'followed'> {
  format: number;
  /** Of the last change, in milliseconds since 1970. */
  time: number;
  work: StoredWork;
  past: { work: StoredWork; setsCamera: boolean }[];
  future: ProjectRecord['past'];
  thumbnail?: ImageData;
}

const keys = new WeakMap<Blob, string>();

function keyOf(file: Blob): string {
  if (!keys.has(file)) keys.set(file, newId());
  return keys.get(file) as string;
}

/** Parts that steps share stay shared, in the browser's copy too. */
export function recordOf({ id, work, past, future, draft, followed }: Project): ProjectRecord {
  const listOf = memoised((files: Files): FileList => [...files].map(([name, file]) => [name, keyOf(file)]));
  const stored = ({ scene, origin, fit, text, files }: Work) => ({ scene, origin, fit, text, files: listOf(files) });
  const steps = (list: Step[]) => list.map((step) => ({ ...step, work: stored(step.work) }));
  const time = Date.now();
  return { format: FORMAT, id, time, work: stored(work), past: steps(past), future: steps(future), draft, followed };
}

/** The files of every step, by key. */
export const contentsOf = (project: Project): Map<string, Blob> =>
  new Map(worksOf(project).flatMap(({ files }) => [...files.values()].map((file) => [keyOf(file), file] as const)));

/** The project of a record, with its files not yet read. One whose content was not kept is left out. */
export function projectIn(record: ProjectRecord, contents: Map<string, Blob>): Project {
  if (record.format > FORMAT)
    throw new InputError('This scene was kept by a newer Ramure, which is needed to open it.');
  for (const [key, file] of contents) keys.set(file, key);
  const filesIn = memoised((list: FileList): Files => {
    const kept = list.filter(([, key]) => contents.has(key));
    return new Map(kept.map(([name, key]) => [name, contents.get(key) as Blob]));
  });
  const origins = new Map<Work['origin'], Work['origin']>();
  let previous: Scene | undefined;
  const workIn = ({ scene, origin, fit, text, files }: StoredWork): Work => {
    const resolved = (input: object) => resolveScene(input, { name: 'The kept scene' });
    if (!origins.has(origin))
      origins.set(origin, { ...origin, camera: resolved({ ...scene, camera: origin.camera }).camera });
    previous = sharing(previous, resolved(scene));
    return {
      ...NO_ATTACHMENTS,
      scene: previous,
      origin: origins.get(origin) ?? origin,
      fit,
      text,
      files: filesIn(files),
    };
  };
  const steps = (list: ProjectRecord['past']) => list.map((step) => ({ ...step, work: workIn(step.work) }));
  const { id, draft, followed } = record;
  const [past, work, future] = [steps(record.past), workIn(record.work), steps(record.future)];
  return { id, past, work, future, draft, followed, isModified: false };
}

function memoised<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as Value;
  };
}
