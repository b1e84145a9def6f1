// A film as numbered PNGs, in a folder that may hold an earlier film of the same name, or someone's own pictures.
import { createHash } from 'node:crypto';
import { readdir, rm } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { holdsScene } from '../formats/png.ts';
import { chunksIfAny, textIn, withJson } from '../formats/png-chunks.ts';
import { explained, fileAt, readInput } from './files.ts';
import { requireOursOrAbsent, withoutExtension, writeOutput } from './output.ts';

/** Of the text chunk in which a frame names its film. */
const KEYWORD = 'ramure-film';

export class FrameFiles {
  private readonly stem: string;
  private readonly length: number;
  private readonly label: { film: string };

  /** `content` is whatever tells this film from another of the same length. */
  constructor(output: string, length: number, content: unknown) {
    this.stem = withoutExtension(output);
    this.length = length;
    this.label = {
      film: createHash('sha256')
        .update(JSON.stringify([length, content]))
        .digest('hex')
        .slice(0, 16),
    };
  }

  nameOf(number: number): string {
    return `${this.stem}-${`${number}`.padStart(Math.max(4, `${this.length}`.length), '0')}.png`;
  }

  /**
   * Looks at the numbered files that are there already, and refuses to draw over any that Ramure did not write.
   * `leftovers` are frames of an earlier film that this one has no frame to replace. `strangers` are all the other
   * files that are not part of this film, and will still be there once `numbers` are drawn.
   */
  async survey(numbers: number[]): Promise<{ leftovers: string[]; strangers: string[] }> {
    const drawn = new Set(numbers);
    const found = { leftovers: [] as string[], strangers: [] as string[] };
    for (const number of numbers) await requireOursOrAbsent(this.nameOf(number), "a picture of Ramure's", holdsScene);
    for (const { path, number } of await this.numberedFiles()) {
      const hasPlace = number >= 1 && number <= this.length && path === this.nameOf(number);
      if (hasPlace && drawn.has(number)) continue;
      const label = textIn(chunksIfAny(await readInput(path)), KEYWORD);
      if (label && !hasPlace) found.leftovers.push(path);
      else if (new TextDecoder().decode(label) !== JSON.stringify(this.label)) found.strangers.push(path);
    }
    return found;
  }

  write(number: number, png: Uint8Array): Promise<void> {
    return writeOutput(this.nameOf(number), withJson(png, KEYWORD, this.label));
  }

  async remove(paths: string[]): Promise<void> {
    for (const path of paths) {
      await rm(path, { force: true }).catch((error) => Promise.reject(explained(error, `Cannot remove ${path}`)));
    }
  }

  private async numberedFiles(): Promise<{ path: string; number: number }[]> {
    const prefix = basename(`${this.stem}-`);
    const names = await readdir(dirname(this.nameOf(1))).catch(() => []);
    return names
      .filter((name) => name.startsWith(prefix) && /^\d{4,}\.png$/.test(name.slice(prefix.length)))
      .map((name) => name.slice(prefix.length))
      .map((ending) => ({ path: `${this.stem}-${ending}`, number: Number.parseInt(ending, 10) }))
      .filter(({ path }) => fileAt(path)?.isFile());
  }
}
