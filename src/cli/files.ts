// Reading files, and telling one file from another whatever its path's spelling.
import { type BigIntStats, statSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { InputError, requireAtMost } from '../params/input-error.ts';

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

/** The operating system's refusals are the user's to mend; anything else is passed on. */
export function explained(error: unknown, attempt: string): unknown {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return reason ? new InputError(`${attempt}: ${reason}.`) : error;
}
