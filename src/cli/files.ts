import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, parse, relative, resolve, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { extensionOf } from '../formats/text.ts';
import { type ReadFile, withFilesRenamed } from '../jobs/files.ts';
import { InputError, requireAtMost } from '../params/input-error.ts';
import type { Scene } from '../scene/schema.ts';

const MAX_FILE_BYTES = 600_000_000;

export async function readInput(path: string): Promise<Uint8Array> {
  try {
    requireAtMost(MAX_FILE_BYTES, (await stat(path)).size, `bytes in ${path}`, 'Use a smaller file.');
    return await readFile(path);
  } catch (error) {
    throw explained(error, `Cannot read ${path}`);
  }
}

/** A reader that refuses the files about to be written, so that no command replaces its own input. */
export function readerSparing(...outputs: string[]): ReadFile {
  return (path) => {
    requireSpared(path, outputs);
    return readInput(path);
  };
}

export function requireSpared(input: string, outputs: string[]): void {
  if (outputs.every((output) => resolve(output) !== resolve(input))) return;
  throw new InputError(`${input} is an input, and would be replaced. Give the output another name.`);
}

/** The output of a command that was given none: named after the scene, in the current folder, and always a new file. */
export function newOutput(scene: string, ending: string): string {
  const output = `${parse(scene).name}${ending}`;
  if (!existsSync(output)) return output;
  throw new InputError(`${output} exists. To replace it, or to choose another name, add -o and the name.`);
}

/** Writes beside the target, then renames, so that a failure or an interruption leaves an existing file as it was. */
export async function writeOutput(path: string, bytes: Uint8Array): Promise<void> {
  const draft = `${path}.${process.pid}.part`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(draft, bytes);
    await rename(draft, path);
  } catch (error) {
    await rm(draft).catch(() => {});
    throw explained(error, `Cannot write ${path}`);
  }
}

/** The scene as `output` should hold it: a scene's files are named from its own folder. */
export const storedIn = (output: string, scene: Scene): Scene =>
  withFilesRenamed(scene, (file) => relative(dirname(output), resolve(file)).replaceAll(sep, '/'));

export function requireExtension(output: string, ...extensions: string[]): void {
  if (extensions.includes(extensionOf(output))) return;
  throw new InputError(`${output}: the output's name must end in .${extensions.join(' or .')}.`);
}

export const withoutExtension = (name: string): string => name.replace(/\.[^.]*$/, '');

/** The operating system's refusals are the user's to mend; anything else is passed on. */
export function explained(error: unknown, attempt: string): unknown {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return reason ? new InputError(`${attempt}: ${reason}.`) : error;
}
