// Reading files, and telling one file from another whatever its path's spelling.
import { type BigIntStats, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { InputError, requireAtMost } from '../core/input-error.ts';
import { beside } from '../formats/file-names.ts';

const MAX_FILE_BYTES = 600_000_000;

export async function readInput(path: string): Promise<Uint8Array> {
  try {
    requireAtMost(MAX_FILE_BYTES, (await stat(path)).size, `bytes in ${path}`, 'Use a smaller file.');
    return await readFile(path);
  } catch (error) {
    throw explained(error, `Cannot read ${path}`);
  }
}

/** What is at the end of a path's links, if anything can be found there. */
export function fileAt(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

export const isSameFile = (a?: BigIntStats, b?: BigIntStats): boolean =>
  a !== undefined && a.dev === b?.dev && a.ino === b.ino;

/** The absolute path that a path leads to, also through a link to a file or a folder that does not exist yet. */
export function realPlace(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    // Any other fault, such as a loop of links, is reported when the file is used.
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || dirname(path) === path) return resolve(path);
    const folder = realPlace(dirname(path));
    const place = join(folder, basename(path));
    const isLink = lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? realPlace(resolve(folder, readlinkSync(place))) : place;
  }
}

/** Like `beside`, but from the holder's real folder, unless the file is only found beside a link to the holder. */
export function besideOnDisk(holder: string, name: string): string {
  const [spelt, place] = [beside(holder, name), realPlace(holder)];
  if (place === resolve(holder)) return spelt;
  const real = beside(isAbsolute(holder) ? place : relative('', place), name);
  return fileAt(spelt) && !fileAt(real) ? spelt : real;
}

/** The operating system's refusals are the user's to mend; anything else is passed on. */
export function explained(error: unknown, attempt: string): unknown {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return reason ? new InputError(`${attempt}: ${reason}.`) : error;
}
