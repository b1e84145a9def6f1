import { deflateSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { decodeElevation } from '../../src/formats/elevation/decode.ts';
import { handMadeTiff } from './fixtures.ts';

const tiff = (side: number, compression: number, strip: Uint8Array) =>
  handMadeTiff([{ tags: { 256: side, 257: side, 258: 8, 259: compression, 278: side }, strips: [strip] }]);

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

/** Each is a few bytes that ask for a great many. */
function oversized() {
  const repeats = Array.from({ length: 4096 }, (_, block) => [block === 4095 ? 3 : 2, 0, 16, 7]);
  const zstd = Uint8Array.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58, ...repeats.flat()]);
  const lerc = Buffer.concat(
    [Buffer.from('Lerc2 '), Buffer.from(Int32Array.of(4, 0, 30_000, 30_000, 1, 0, 8, 66).buffer)],
    66,
  );
  const jpeg = Uint8Array.of(0xff, 0xd8, 0xff, 0xc0, 0, 11, 8, 0x75, 0x30, 0x75, 0x30, 1, 1, 0x11, 0, 0xff, 0xd9);
  return [
    ['ZSTD', 50_000, zstd],
    ['LERC', 34_887, lerc],
    ['JPEG', 7, jpeg],
  ];
}

it.each(oversized())(
  'refuses a %s strip that would unpack to far more than its cells',
  async (_, compression, strip) => {
    await expect(decodeElevation(tiff(2, compression, strip), 'a.tif')).rejects.toThrow(
      /a\.tif: .*more data than cells/,
    );
  },
);

it('refuses at once a grid, or one strip, that is too large to unpack', async () => {
  await expect(decodeElevation(tiff(90_000, 8, Uint8Array.of(0)), 'a.tif')).rejects.toThrow(/Too many bytes of cells/);
  await expect(decodeElevation(tiff(30_000, 8, Uint8Array.of(0)), 'a.tif')).rejects.toThrow(/bytes in one strip/);
});
