import { createBufferFromTypedArray } from 'twgl.js';
import { type BranchOrder, groupsOf } from '../../geometry/branch-order.ts';
import { ORGANS } from '../../geometry/lists.ts';
import { normalOfOrgan, type Organs, type Template } from '../../geometry/organs.ts';
import * as layout from './layouts.ts';
import { Table } from './table.ts';

/** Some drivers are very slow to draw many instances of a tiny mesh, so an instance is a run of about this many vertices. */
const RUN_VERTICES = 16_384;

/** The copies of one template, on the GPU. */
export class OrganBuffers {
  readonly template: Template;
  /** The template `perRun` times over. A vertex is its x, y and shade, and which copy of the run it is in. */
  readonly vertexArray: WebGLVertexArrayObject;
  readonly perRun: number;
  /** A record for each copy: see layouts.ts. */
  readonly records: Table;
  /** x, y and shade for each end of each of the template's veins. */
  readonly veins: Table;
  /** For each copy of any template, and for their end: how many of this template come before. */
  readonly before: Uint32Array;
  private readonly gl: WebGL2RenderingContext;
  private readonly buffers: WebGLBuffer[];

  constructor(gl: WebGL2RenderingContext, organs: Organs, which: number, order?: BranchOrder) {
    const { vertices, triangles, veins } = organs.templates[which];
    const corners = vertices.length / 3;
    this.gl = gl;
    this.template = organs.templates[which];
    this.before = new Uint32Array(organs.templateOf.length + 1);
    for (let copy = 0; copy < organs.templateOf.length; copy++) {
      this.before[copy + 1] = this.before[copy] + Number(organs.templateOf[copy] === which);
    }
    this.records = new Table(gl, '4 words', packRecords(organs, which, order));
    const ends = [...veins].flatMap((vertex) => [...vertices.subarray(3 * vertex, 3 * vertex + 3), 0]);
    this.veins = new Table(gl, '4 words', Float32Array.from(ends));

    this.perRun = Math.min(Math.ceil(RUN_VERTICES / corners), organs.uses[which]);
    const run = new Float32Array(4 * corners * this.perRun);
    const indices = new Uint32Array(triangles.length * this.perRun);
    for (let at = 0; at < run.length; at++) {
      const vertex = at >> 2;
      run[at] = at % 4 < 3 ? vertices[3 * (vertex % corners) + (at % 4)] : Math.floor(vertex / corners);
    }
    for (let at = 0; at < indices.length; at++) {
      indices[at] = triangles[at % triangles.length] + corners * Math.floor(at / triangles.length);
    }
    this.vertexArray = gl.createVertexArray();
    gl.bindVertexArray(this.vertexArray);
    this.buffers = [
      createBufferFromTypedArray(gl, run),
      createBufferFromTypedArray(gl, indices, gl.ELEMENT_ARRAY_BUFFER),
    ];
    gl.enableVertexAttribArray(layout.POSITION_ATTRIBUTE);
    gl.vertexAttribPointer(layout.POSITION_ATTRIBUTE, 4, gl.FLOAT, false, 0, 0);
  }

  dispose(): void {
    this.gl.deleteVertexArray(this.vertexArray);
    for (const buffer of this.buffers) this.gl.deleteBuffer(buffer);
    this.records.dispose();
    this.veins.dispose();
  }
}

function packRecords(organs: Organs, which: number, order?: BranchOrder): Int32Array {
  const { origin, along, across, bone, flutter } = organs.frames;
  const groups = order && groupsOf(order, ORGANS);
  const words = new Int32Array(layout.ORGAN_WORDS * organs.uses[which]);
  const floats = new Float32Array(words.buffer);
  for (let copy = 0, at = 0; at < words.length; copy++) {
    if (organs.templateOf[copy] !== which) continue;
    const frame = organs.frameOf[copy];
    for (let axis = 0; axis < 3; axis++) {
      floats[at + layout.ORGAN_ORIGIN + axis] = origin[3 * frame + axis];
      floats[at + layout.ORGAN_ALONG + axis] = along[3 * frame + axis];
      floats[at + layout.ORGAN_ACROSS + axis] = across[3 * frame + axis];
    }
    floats[at + layout.ORGAN_ENLARGEMENT] = organs.enlargements[copy];
    words[at + layout.ORGAN_PAINT] = organs.paints[copy];
    words[at + layout.ORGAN_NORMAL] = normalOfOrgan(organs, copy);
    words[at + layout.ORGAN_ANCHOR] = order?.organAnchors[copy] ?? 0;
    words[at + layout.ORGAN_GROUP] = groups?.[copy] ?? 0;
    words[at + layout.ORGAN_BONE] = bone[frame];
    words[at + layout.ORGAN_FLUTTER] = flutter[frame];
    at += layout.ORGAN_WORDS;
  }
  return words;
}
