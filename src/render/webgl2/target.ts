import { createExactTexture, requireTextureSize } from './table.ts';

/** The texture of each kind of target, and where it is attached. */
const KINDS = {
  /** Each pixel's surface and depth. It has a depth buffer besides. */
  gBuffer: ['RG32I', 'RG_INTEGER', 'INT', 'COLOR_ATTACHMENT0'],
  words: ['RGBA32I', 'RGBA_INTEGER', 'INT', 'COLOR_ATTACHMENT0'],
  depths: ['DEPTH_COMPONENT32F', 'DEPTH_COMPONENT', 'FLOAT', 'DEPTH_ATTACHMENT'],
  /** Four a pixel, which every driver can read back. */
  bytes: ['RGBA8', 'RGBA', 'UNSIGNED_BYTE', 'COLOR_ATTACHMENT0'],
} as const;

/** Something to draw into. */
export class Target {
  readonly kind: keyof typeof KINDS;
  readonly texture: WebGLTexture;
  width = 0;
  height = 0;
  private readonly gl: WebGL2RenderingContext;
  private readonly framebuffer: WebGLFramebuffer;
  private readonly depthBuffer: WebGLRenderbuffer | undefined;
  private depthsOnly?: WebGLFramebuffer;
  private bytes = new Uint8Array(0);

  constructor(gl: WebGL2RenderingContext, kind: keyof typeof KINDS) {
    this.gl = gl;
    this.kind = kind;
    this.texture = createExactTexture(gl);
    this.framebuffer = gl.createFramebuffer();
    this.depthBuffer = kind === 'gBuffer' ? gl.createRenderbuffer() : undefined;
  }

  /** Makes it the one that is drawn into and read from, at this size. The viewport may have a margin beyond it. */
  bind(width = this.width, height = this.height, margin = 0): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    if (width !== this.width || height !== this.height) this.allocate(width, height);
    gl.viewport(-margin, -margin, width + 2 * margin, height + 2 * margin);
  }

  /** Makes its depth buffer alone what is drawn into, so that its texture can be read meanwhile. */
  bindDepths(): void {
    const { gl } = this;
    this.depthsOnly ??= gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.depthsOnly);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, this.depthBuffer ?? null);
  }

  /** The next call overwrites the result. */
  readBytes(): Uint8Array {
    const { gl, width, height } = this;
    if (this.bytes.length !== 4 * width * height) this.bytes = new Uint8Array(4 * width * height);
    this.bind();
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, this.bytes);
    return this.bytes;
  }

  dispose(): void {
    this.gl.deleteFramebuffer(this.framebuffer);
    this.gl.deleteFramebuffer(this.depthsOnly ?? null);
    this.gl.deleteRenderbuffer(this.depthBuffer ?? null);
    this.gl.deleteTexture(this.texture);
  }

  /** Throws if the driver cannot draw into it, which it would otherwise show only as a blank frame. */
  private allocate(width: number, height: number): void {
    const { gl, depthBuffer } = this;
    const [storage, layout, type, attachment] = KINDS[this.kind];
    requireTextureSize(gl, Math.max(width, height));
    this.width = this.height = 0;
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl[storage], width, height, 0, gl[layout], gl[type], null);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl[attachment], gl.TEXTURE_2D, this.texture, 0);
    if (depthBuffer) {
      gl.bindRenderbuffer(gl.RENDERBUFFER, depthBuffer);
      gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT32F, width, height);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, depthBuffer);
    }
    const status = gl.checkFramebufferStatus(gl.FRAMEBUFFER);
    if (status !== gl.FRAMEBUFFER_COMPLETE && !gl.isContextLost()) {
      throw new Error(`This driver cannot draw into ${width}×${height} ${storage} (status 0x${status.toString(16)}).`);
    }
    this.width = width;
    this.height = height;
  }
}
