import { createBufferFromTypedArray } from 'twgl.js';
import { GROUPS, type Mesh, startOf, VERTICES } from '../mesh/mesh.ts';
import { type ProvokingVertex, trianglesFor } from './provoking-vertex.ts';
import { Table } from './table.ts';

/** A mesh on the GPU. Its element buffer holds the faces, then the sheets. */
export class MeshBuffers {
  readonly vertexArray: WebGLVertexArrayObject;
  /** As shaders/line.vert reads them. */
  readonly lines: Table;
  private readonly gl: WebGL2RenderingContext;
  private readonly buffers: WebGLBuffer[] = [];

  constructor(gl: WebGL2RenderingContext, mesh: Mesh, provoking: ProvokingVertex) {
    const { positions, paints, normals, anchors, faces, sheets } = mesh;
    const groups = groupsOf(mesh);
    this.gl = gl;
    this.lines = new Table(gl, '4 words');
    this.lines.fill(packLines(mesh, groups));
    this.vertexArray = gl.createVertexArray();
    gl.bindVertexArray(this.vertexArray);

    for (const [location, data] of [positions, paints, normals, anchors, groups].entries()) {
      this.buffers.push(createBufferFromTypedArray(gl, data));
      gl.enableVertexAttribArray(location);
      if (data === positions) gl.vertexAttribPointer(location, 3, gl.FLOAT, false, 0, 0);
      else gl.vertexAttribIPointer(location, 1, gl.INT, 0, 0);
    }

    const elements = gl.createBuffer();
    this.buffers.push(elements);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, elements);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, faces.byteLength + sheets.byteLength, gl.STATIC_DRAW);
    gl.bufferSubData(gl.ELEMENT_ARRAY_BUFFER, 0, trianglesFor(provoking, faces));
    gl.bufferSubData(gl.ELEMENT_ARRAY_BUFFER, faces.byteLength, trianglesFor(provoking, sheets));
  }

  dispose(): void {
    this.gl.deleteVertexArray(this.vertexArray);
    for (const buffer of this.buffers) this.gl.deleteBuffer(buffer);
    this.lines.dispose();
  }
}

/** Each vertex's group. */
function groupsOf(mesh: Mesh): Int32Array {
  const groups = new Int32Array(mesh.paints.length);
  for (let group = 1; group < GROUPS * mesh.end.length; group++) {
    groups.fill(group, startOf(mesh, group, VERTICES), startOf(mesh, group + 1, VERTICES));
  }
  return groups;
}

function packLines({ lines, positions, paints, normals, anchors }: Mesh, groups: Int32Array): Int32Array {
  const words = new Int32Array(6 * lines.length);
  const floats = new Float32Array(words.buffer);
  for (let line = 0, at = 0; line < lines.length; line += 2, at += 12) {
    const last = lines[line + 1];
    for (let axis = 0; axis < 3; axis++) {
      floats[at + axis] = positions[3 * lines[line] + axis];
      floats[at + 4 + axis] = positions[3 * last + axis];
    }
    words[at + 3] = paints[last];
    words[at + 7] = normals[last];
    words[at + 8] = anchors[last];
    words[at + 9] = groups[last];
  }
  return words;
}
