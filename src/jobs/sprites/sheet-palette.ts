import { labAt, nearest } from '../../models/palette/colour.ts';
import type { Shading } from '../../models/palette/shading.ts';
import { Grid } from './grid.ts';
import { Tones } from './tones.ts';

const SHADOW = [44, 44, 66];

/** One palette for the sprites of a sheet. It is theirs if they share one, and otherwise gathers the inks that they use. */
export class SheetPalette {
  readonly transparentIndex: number;
  /** The entry that is nearest to a cool dark grey, among those that no leaf is painted with. */
  readonly shadowIndex: number;
  private readonly channels: number[];
  private readonly isShared: boolean;
  private readonly known = new Map<string, number>();

  constructor(shadings: Shading[]) {
    const [{ palette, transparentIndex = 0 }] = shadings;
    this.isShared = shadings.every((other) => other.palette.join() === palette.join());
    this.channels = this.isShared ? [...palette] : [0, 0, 0];
    this.transparentIndex = this.isShared ? transparentIndex : 0;
    this.shadowIndex = this.isShared ? this.nearestTo(SHADOW, shadings.flatMap(leafInksOf)) : this.indexOf(SHADOW);
  }

  get palette(): Uint8Array {
    return Uint8Array.from(this.channels);
  }

  /** A sprite's indices, from its own palette to this one. */
  adopt(indices: Uint8Array, { palette, transparentIndex }: Shading): Uint8Array {
    if (this.isShared) return indices;
    const table = new Uint8Array(256);
    for (const index of new Set(indices)) {
      if (index !== transparentIndex) table[index] = this.indexOf([...palette.subarray(3 * index, 3 * index + 3)]);
    }
    return indices.map((index) => table[index]);
  }

  private indexOf(colour: number[]): number {
    const { channels, known } = this;
    const index =
      known.get(`${colour}`) ?? (channels.length < 3 * 256 ? channels.push(...colour) / 3 - 1 : this.nearestTo(colour));
    known.set(`${colour}`, index);
    return index;
  }

  /** It is one of those to `avoid` only if there is no other. */
  private nearestTo(colour: number[], avoid: number[] = []): number {
    const { channels, transparentIndex } = this;
    const opaque = [...Array(channels.length / 3).keys()].filter((index) => index !== transparentIndex);
    const spare = opaque.filter((index) => !avoid.includes(index));
    const choices = spare.length > 0 ? spare : opaque;
    return choices[
      nearest(
        labAt(colour, 0),
        choices.map((index) => labAt(channels, index)),
      )
    ];
  }
}

function leafInksOf(shading: Shading): number[] {
  const tones = new Tones(new Grid(0, 0), shading);
  return shading.ramps.flatMap((name, ramp) => (name.startsWith('leaf') ? tones.leafInks(ramp) : []));
}
