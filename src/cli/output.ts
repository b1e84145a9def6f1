// Where a command's result goes, and the checks that keep it from replacing what it should not.
import { constants, existsSync, fstatSync, lstatSync } from 'node:fs';
import { access, mkdir, writeFile } from 'node:fs/promises';
import { dirname, parse } from 'node:path';
import { pipeline } from 'node:stream/promises';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '../core/input-error.ts';
import { extensionOf } from '../formats/text.ts';
import { explained, fileAt, isSameFile, readInput, realPlace } from './files.ts';

const STANDARD_OUTPUT = '-';

/** The output of a command that was given none: named after the scene, in the current folder, and always a new file. */
export function newOutput(scene: string, ending: string): string {
  const output = `${parse(scene).name}${ending}`;
  if (!lstatSync(output, { throwIfNoEntry: false })) return output;
  throw new InputError(`${output} exists. To replace it, or to choose another name, add -o and the name.`);
}

/** Standard output, a pipe or a device: something to write into, which cannot be replaced and needs no extension. */
export function isStream(output: string): boolean {
  const file = fileAt(output);
  return isStandardOutput(output) || (file !== undefined && !file.isFile() && !file.isDirectory());
}

const isStandardOutput = (output: string): boolean =>
  output === STANDARD_OUTPUT || isSameFile(fileAt(output), fstatSync(1, { bigint: true }));

export function requireExtension(output: string, ...extensions: string[]): void {
  if (extensions.includes(extensionOf(output)) || isStream(output)) return;
  throw new InputError(`${output}: the output's name must end in .${extensions.join(' or .')}.`);
}

export const withoutExtension = (name: string): string => name.replace(/\.[^./\\]*$/, '');

export function requireInputsSpared(inputs: string[], outputs: string[]): void {
  const replaced = outputs.filter((output) => !isStream(output)).map(fileAt);
  for (const input of inputs) {
    const file = fileAt(input);
    if (!replaced.some((output) => isSameFile(file, output))) continue;
    throw new InputError(`${input} is an input, and would be replaced. Give the output another name.`);
  }
}

/** For an output whose name the user did not type. */
export async function requireOursOrAbsent(output: string, isOurs = isCompanion): Promise<void> {
  if (!fileAt(output)?.isFile() || isOurs(await readInput(output))) return;
  throw new InputError(
    `${output} is not a file that this command wrote, and would be replaced. Move it, or give the output another name.`,
  );
}

/** Every file that goes beside an output says so in these words. A picture that was drawn for its own sake does not. */
export const isCompanion = (bytes: Uint8Array): boolean => /"app":\s*"ramure"/.test(new TextDecoder().decode(bytes));

/** Writes nothing unless all may be written. `companions` are by the ending of their names; their paths are returned. */
export async function writeWithCompanions(
  inputs: string[],
  output: string,
  bytes: Uint8Array,
  companions: Record<string, Uint8Array>,
): Promise<string[]> {
  const files = Object.entries(companions).map(([ending, own]) => [withoutExtension(output) + ending, own] as const);
  const paths = files.map(([path]) => path);
  requireInputsSpared(inputs, paths);
  for (const path of paths) await requireOursOrAbsent(path);
  await writeOutput(output, bytes);
  for (const [path, own] of files) await writeOutput(path, own);
  return paths;
}

export async function writeOutput(output: string, bytes: Uint8Array): Promise<void> {
  try {
    if (isStandardOutput(output)) await pipeline([bytes], process.stdout, { end: false });
    else if (isStream(output)) await writeFile(output, bytes);
    else await replaceWhole(output, bytes);
  } catch (error) {
    throw explained(error, `Cannot write ${output}`);
  }
}

/** Says what was written, on standard error if standard output holds the result itself. */
export function announce(output: string, summary: string): void {
  if (isStandardOutput(output)) console.error(summary);
  else console.log(`${output}: ${summary}`);
}

/** A failure or an interruption leaves an existing file as it was, and no draft beside it. */
async function replaceWhole(output: string, bytes: Uint8Array): Promise<void> {
  const path = realPlace(output);
  await access(path, constants.W_OK).catch((error) => {
    if (error.code !== 'ENOENT') throw error;
  });
  await makeFolder(dirname(path));
  // The library would write with one call, which a full disk cuts short without an error. With 'r+', a write that
  // is under way cannot bring back a draft that an interruption has just removed.
  await writeFileAtomic(path, '', { fsync: false, tmpfileCreated: (draft) => writeFile(draft, bytes, { flag: 'r+' }) });
}

/** Node's recursive `mkdir` never returns where a folder cannot be made inside one that exists, as in procfs. */
async function makeFolder(folder: string): Promise<void> {
  if (existsSync(folder)) return;
  if (dirname(folder) !== folder) await makeFolder(dirname(folder));
  await mkdir(folder).catch((error) => {
    if (error.code !== 'EEXIST') throw error;
  });
}
