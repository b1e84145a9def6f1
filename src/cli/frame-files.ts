// A film as numbered PNGs, in a folder that may hold an earlier film of the same name, or someone's own pictures.
import { createHash } from 'node:crypto';
import { readdir, rm } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { holdsScene } from '../formats/png.ts';
import { chunksIfAny, textIn, withJson } from '../formats/png-chunks.ts';
import { explained, fileAt, readInput } from './files.ts';
import { requireOursOrAbsent, withoutExtension, writeOutput } from './output.ts';

/** Of the text chunk in which a frame names its film and its own number. */
const KEYWORD = 'ramure-film';

const digitsOf = (length: number, number: number): string => `${number}`.padStart(Math.max(4, `${length}`.length), '0');

export const frameName = (output: string, length: number, number: number): string =>
  `${withoutExtension(output)}-${digitsOf(length, number)}.png`;

export class FrameFiles {
  private readonly output: string;
  private readonly length: number;
  private readonly film: string;

  /** `content` is whatever tells this film from another of the same length. */
  constructor(output: string, length: number, content: unknown) {
    this.output = output;
    this.length = length;
    this.film = createHash('sha256')
      .update(JSON.stringify([length, content]))
      .digest('hex')
      .slice(0, 16);
  }

  nameOf(number: number): string {
    return frameName(this.output, this.length, number);
  }

  /**
   * Looks at the numbered files that are there already, and refuses to draw over any that Ramure did not write.
   * `leftovers` are frames of an earlier film, still under their own numbers, that this one has no frame to replace.
   * `strangers` are all the other files that are not part of this film, and will still be there once `numbers` are drawn.
   */
  async survey(numbers: number[]): Promise<{ leftovers: string[]; strangers: string[] }> {
    const drawn = new Set(numbers);
    const found = { leftovers: [] as string[], strangers: [] as string[] };
    for (const number of numbers) await requireOursOrAbsent(this.nameOf(number), holdsScene);
    for (const { path, digits } of await this.numberedFiles()) {
      const number = Number(digits);
      const hasPlace = number >= 1 && number <= this.length && path === this.nameOf(number);
      if (hasPlace && drawn.has(number)) continue;
      const { film, frame } = labelIn(await readInput(path));
      if (frame === digits && !hasPlace) found.leftovers.push(path);
      else if (frame !== digits || film !== this.film) found.strangers.push(path);
    }
    return found;
  }

  write(number: number, png: Uint8Array): Promise<void> {
    const label = { film: this.film, frame: digitsOf(this.length, number) };
    return writeOutput(this.nameOf(number), withJson(png, KEYWORD, label));
  }

  async remove(paths: string[]): Promise<void> {
    for (const path of paths) {
      await rm(path, { force: true }).catch((error) => Promise.reject(explained(error, `Cannot remove ${path}`)));
    }
  }

  private async numberedFiles(): Promise<{ path: string; digits: string }[]> {
    const stem = withoutExtension(this.output);
    const prefix = basename(`${stem}-`);
    const names = await readdir(dirname(this.nameOf(1))).catch(() => []);
    return names
      .filter((name) => name.startsWith(prefix) && /^\d{4,}\.png$/.test(name.slice(prefix.length)))
      .map((name) => name.slice(prefix.length, -'.png'.length))
      .map((digits) => ({ path: `${stem}-${digits}.png`, digits }))
      .filter(({ path }) => fileAt(path)?.isFile());
  }
}

/** The label of a frame. A file with none, or with a damaged one, is of no film. */
function labelIn(bytes: Uint8Array): { film?: string; frame?: string } {
  try {
    return JSON.parse(new TextDecoder().decode(textIn(chunksIfAny(bytes), KEYWORD))) ?? {};
  } catch {
    return {};
  }
}
