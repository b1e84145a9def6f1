/**
 * The numbers 0, 1, 2… as attribute 0, for the shaders that look their vertices up in a table. `gl_VertexID` would do,
 * but on macOS Firefox emulates every draw whose program reads no attribute.
 */
export class VertexNumbers {
  private readonly gl: WebGL2RenderingContext;
  private readonly vertexArray: WebGLVertexArrayObject;
  private readonly buffer: WebGLBuffer;
  private count = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    this.vertexArray = gl.createVertexArray();
    this.buffer = gl.createBuffer();
    gl.bindVertexArray(this.vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribIPointer(0, 1, gl.INT, 0, 0);
  }

  /** Makes them the vertices that are drawn, up to `count` at least. */
  bind(count: number): void {
    const { gl } = this;
    gl.bindVertexArray(this.vertexArray);
    if (count <= this.count) return;
    this.count = count;
    const numbers = new Int32Array(count);
    for (let vertex = 0; vertex < count; vertex++) numbers[vertex] = vertex;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, numbers, gl.STATIC_DRAW);
  }

  dispose(): void {
    this.gl.deleteVertexArray(this.vertexArray);
    this.gl.deleteBuffer(this.buffer);
  }
}
