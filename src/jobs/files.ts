// The files that a scene names. Jobs never touch a disk or a network: reading is handed in.
import { isRecord } from '../scene/merge.ts';

/** Returns the bytes of a file, or throws. Node's `readFile` is one. */
export type ReadFile = (name: string) => Uint8Array | Promise<Uint8Array>;

/** A copy of a scene, checked or not, in which the value of every `file` key has a new name. */
export function withFilesRenamed<T>(value: T, rename: (name: string) => string): T {
  if (Array.isArray(value)) return value.map((item) => withFilesRenamed(item, rename)) as T;
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([key, part]) => [
    key,
    key === 'file' && typeof part === 'string' && part ? rename(part) : withFilesRenamed(part, rename),
  ]);
  return Object.fromEntries(entries);
}

/** The name of the file that `holder` calls `name`: relative names start from the holder's own folder. */
export function beside(holder: string, name: string): string {
  if (/^([a-z]:)?[/\\]/i.test(name)) return name;
  const steps = holder.split(/[/\\]/).slice(0, -1);
  for (const step of name.split(/[/\\]/)) {
    if (step === '..' && !['', '.', '..'].includes(steps.at(-1) ?? '')) steps.pop();
    else if (step !== '.') steps.push(step);
  }
  return steps.join('/');
}
