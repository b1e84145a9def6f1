import { deflateSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { decodeElevation } from '../../src/formats/elevation.ts';

/** A grey TIFF of one strip, from the specification. */
function tiff(side: number, compression: number, strip: Uint8Array) {
  const START = 128;
  const tags = [256, side, 257, side, 258, 8, 259, compression, 262, 1, 273, START, 278, side, 279, strip.length];
  const header = Buffer.alloc(START);
  header.set([0x49, 0x49, 42, 0, 8, 0, 0, 0, tags.length / 2]);
  for (let tag = 0, at = 10; tag < tags.length; tag += 2, at += 12) {
    header.writeUInt16LE(tags[tag], at);
    header.set([tags[tag] === 258 ? 3 : 4, 0, 1], at + 2);
    header.writeUInt32LE(tags[tag + 1], at + 8);
  }
  return Buffer.concat([header, strip]);
}

/** Section 13's encoder, with a dictionary of texts. */
function lzw(bytes: Uint8Array) {
  const strings = new Map<string, number>();
  let bits = '';
  const write = (code: number) => {
    const width = [512, 1024, 2048, Infinity].findIndex((full) => 258 + strings.size < full) + 9;
    bits += code.toString(2).padStart(width, '0');
  };
  write(256);
  let prefix = bytes[0];
  for (const byte of bytes.subarray(1)) {
    const known = strings.get(`${prefix} ${byte}`);
    if (!known) {
      write(prefix);
      strings.set(`${prefix} ${byte}`, 258 + strings.size);
    }
    prefix = known ?? byte;
    if (strings.size < 4094 - 258) continue;
    write(256);
    strings.clear();
  }
  write(prefix);
  write(257);
  return packedBits(bits);
}

const packedBits = (bits: string) =>
  Uint8Array.from(bits.match(/.{1,8}/g), (byte) => Number.parseInt(byte.padEnd(8, '0'), 2));

const packBits = (bytes: Uint8Array) => Uint8Array.from([...bytes].flatMap((byte) => [0, byte]));

describe.each([
  ['LZW', 5, lzw],
  ['Deflate', 8, deflateSync],
  ['PackBits', 32_773, packBits],
])('a TIFF strip in %s', (_, compression, pack) => {
  it('is read when it fits its cells', async () => {
    const greys = new Uint8Array(400 * 400).map((_, at) => (at < 2 ? 255 * at : (at * at) % 241));
    const { altitudes } = await decodeElevation(tiff(400, compression, pack(greys)), 'a.tif');
    expect(Uint8Array.from(altitudes, (altitude) => Math.round(255 * altitude)).join()).toBe(greys.join());
  });

  it('is refused when it would unpack to far more', async () => {
    const file = tiff(2, compression, pack(new Uint8Array(200_000)));
    await expect(decodeElevation(file, 'a.tif')).rejects.toThrow(/a\.tif: .*more data than cells/);
  });
});

it('refuses LZW that uses a code before defining it', async () => {
  const strip = packedBits([256, 7, 300, 257].map((code) => code.toString(2).padStart(9, '0')).join(''));
  await expect(decodeElevation(tiff(2, 5, strip), 'a.tif')).rejects.toThrow(/cannot be read/);
});
