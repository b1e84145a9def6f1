// Lists as textures, which shaders read by item number: see shaders/table.glsl.
import { requireAtMost } from '../../core/input-error.ts';

export const TABLE_BITS = 11;
/** The widest texture that WebGL2 promises. */
export const TABLE_WIDTH = 1 << TABLE_BITS;

const FORMATS = {
  byte: ['R8UI', 'RED_INTEGER', 'UNSIGNED_BYTE', 1],
  colour: ['RGBA8', 'RGBA', 'UNSIGNED_BYTE', 4],
  word: ['R32I', 'RED_INTEGER', 'INT', 1],
  '2 words': ['RG32I', 'RG_INTEGER', 'INT', 2],
  '4 words': ['RGBA32I', 'RGBA_INTEGER', 'INT', 4],
} as const;

export type TableFormat = keyof typeof FORMATS;
export type TableData = Uint8Array | Int32Array | Float32Array;

/** A texture that is only ever read texel by texel. It is left bound. */
export function createExactTexture(gl: WebGL2RenderingContext): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  return texture;
}

export function requireTextureSize(gl: WebGL2RenderingContext, size: number): void {
  if (size <= TABLE_WIDTH) return;
  const limit = gl.getParameter(gl.MAX_TEXTURE_SIZE) ?? Infinity;
  requireAtMost(limit, size, 'texels along a side for this GPU', 'Use a smaller size, or the software renderer.');
}

export class Table {
  readonly texture: WebGLTexture;
  private readonly gl: WebGL2RenderingContext;
  private readonly format: TableFormat;
  private rows = 0;

  constructor(gl: WebGL2RenderingContext, format: TableFormat, data?: TableData) {
    this.gl = gl;
    this.format = format;
    this.texture = createExactTexture(gl);
    if (data) this.fill(data);
  }

  /** Floats go in as their bits. */
  fill(data: TableData): WebGLTexture {
    const { gl } = this;
    const [storage, layout, type, channels] = FORMATS[this.format];
    const values = data instanceof Float32Array ? new Int32Array(data.buffer, data.byteOffset, data.length) : data;
    const fullRows = Math.floor(values.length / channels / TABLE_WIDTH);
    const rest = values.length / channels - fullRows * TABLE_WIDTH;
    const rows = Math.max(fullRows + Math.sign(rest), 1);
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    if (rows > this.rows) {
      requireTextureSize(gl, rows);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl[storage], TABLE_WIDTH, rows, 0, gl[layout], gl[type], null);
      this.rows = rows;
    }
    const copy = (top: number, width: number, height: number) =>
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        0,
        top,
        width,
        height,
        gl[layout],
        gl[type],
        values,
        top * TABLE_WIDTH * channels,
      );
    if (fullRows > 0) copy(0, TABLE_WIDTH, fullRows);
    if (rest > 0) copy(fullRows, rest, 1);
    return this.texture;
  }

  dispose(): void {
    this.gl.deleteTexture(this.texture);
  }
}
