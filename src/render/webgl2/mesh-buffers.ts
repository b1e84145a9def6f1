import { createBufferFromTypedArray } from 'twgl.js';
import { groupsOf } from '../../geometry/branch-order.ts';
import type { Geometry } from '../../geometry/geometry.ts';
import { VERTICES } from '../../geometry/lists.ts';
import type { Mesh } from '../../geometry/mesh.ts';
import {
  ANCHOR_ATTRIBUTE,
  BONE_ATTRIBUTE,
  GROUP_ATTRIBUTE,
  LINE_ANCHOR,
  LINE_END,
  LINE_END_BONE,
  LINE_GROUP,
  LINE_NORMAL,
  LINE_PAINT,
  LINE_START,
  LINE_START_BONE,
  LINE_WORDS,
  NORMAL_ATTRIBUTE,
  PAINT_ATTRIBUTE,
  POSITION_ATTRIBUTE,
} from './layouts.ts';
import { type ProvokingVertex, trianglesFor } from './provoking-vertex.ts';
import { Table } from './table.ts';

/** A mesh on the GPU. Its element buffer holds the faces, then the sheets. */
export class MeshBuffers {
  readonly vertexArray: WebGLVertexArrayObject;
  /** As shaders/line.vert reads them. */
  readonly lines: Table;
  private readonly gl: WebGL2RenderingContext;
  private readonly buffers: WebGLBuffer[] = [];

  constructor(gl: WebGL2RenderingContext, { mesh, bones, order }: Geometry, provoking: ProvokingVertex) {
    const { positions, paints, normals, faces, sheets } = mesh;
    const forPainter = order ? [order.anchors, groupsOf(order, VERTICES)] : [];
    this.gl = gl;
    this.lines = new Table(gl, '4 words', packLines(mesh, forPainter, bones));
    this.vertexArray = gl.createVertexArray();
    gl.bindVertexArray(this.vertexArray);

    const attributes = [
      [POSITION_ATTRIBUTE, positions],
      [PAINT_ATTRIBUTE, paints],
      [NORMAL_ATTRIBUTE, normals],
      [ANCHOR_ATTRIBUTE, forPainter[0]],
      [GROUP_ATTRIBUTE, forPainter[1]],
      [BONE_ATTRIBUTE, bones],
    ] as const;
    for (const [location, data] of attributes) {
      if (!data) continue;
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

function packLines(
  { lines, positions, paints, normals }: Mesh,
  [anchors, groups]: Int32Array[],
  bones?: Int32Array,
): Int32Array {
  const words = new Int32Array((LINE_WORDS * lines.length) / 2);
  const floats = new Float32Array(words.buffer);
  for (let line = 0, at = 0; line < lines.length; line += 2, at += LINE_WORDS) {
    const last = lines[line + 1];
    for (let axis = 0; axis < 3; axis++) {
      floats[at + LINE_START + axis] = positions[3 * lines[line] + axis];
      floats[at + LINE_END + axis] = positions[3 * last + axis];
    }
    words[at + LINE_PAINT] = paints[last];
    words[at + LINE_NORMAL] = normals[last];
    words[at + LINE_START_BONE] = bones?.[lines[line]] ?? 0;
    words[at + LINE_END_BONE] = bones?.[last] ?? 0;
    if (!anchors) continue;
    words[at + LINE_ANCHOR] = anchors[last];
    words[at + LINE_GROUP] = groups[last];
  }
  return words;
}
