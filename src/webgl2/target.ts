import { createExactTexture, requireTextureSize } from './table.ts';

/**
 * Something to draw into. A "canvas" holds each pixel's surface and depth, and has a depth buffer; a "frame" holds its
 * palette index and tone, as bytes, which every driver can read back.
 */
export class Target {
  readonly texture: WebGLTexture;
  width = 0;
  height = 0;
  private readonly gl: WebGL2RenderingContext;
  private readonly framebuffer: WebGLFramebuffer;
  private readonly depthBuffer: WebGLRenderbuffer | undefined;

  constructor(gl: WebGL2RenderingContext, kind: 'canvas' | 'frame') {
    this.gl = gl;
    this.texture = createExactTexture(gl);
    this.framebuffer = gl.createFramebuffer();
    this.depthBuffer = kind === 'canvas' ? gl.createRenderbuffer() : undefined;
  }

  /** Makes it the one that is drawn into and read from, at this size. */
  bind(width = this.width, height = this.height): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    if (width !== this.width || height !== this.height) this.allocate(width, height);
    gl.viewport(0, 0, width, height);
  }

  dispose(): void {
    this.gl.deleteFramebuffer(this.framebuffer);
    this.gl.deleteRenderbuffer(this.depthBuffer ?? null);
    this.gl.deleteTexture(this.texture);
  }

  private allocate(width: number, height: number): void {
    const { gl, depthBuffer } = this;
    requireTextureSize(gl, Math.max(width, height));
    this.width = width;
    this.height = height;
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    if (depthBuffer) {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RG32I, width, height, 0, gl.RG_INTEGER, gl.INT, null);
      gl.bindRenderbuffer(gl.RENDERBUFFER, depthBuffer);
      gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT32F, width, height);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, depthBuffer);
    } else {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    }
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.texture, 0);
  }
}
