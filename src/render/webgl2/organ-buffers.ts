import { createBufferFromTypedArray } from 'twgl.js';
import { type BranchOrder, groupsOf } from '../../geometry/branch-order.ts';
import { ORGANS } from '../../geometry/lists.ts';
import { isSplat, normalOfOrgan, type Organs } from '../../geometry/organs.ts';
import type { Template } from '../../geometry/template.ts';
import * as layout from './layouts.ts';
import { Table } from './table.ts';

/** Some drivers are very slow to draw many instances of a tiny mesh, so an instance is a run of about this many vertices. */
const RUN_VERTICES = 4096;

/** One level of one kind of organ. */
export interface Run {
  template: Template;
  /** How many copies of the template it holds, and where its indices and its veins' ends begin. */
  copies: number;
  firstIndex: number;
  firstEnd: number;
}

/** The copies of one kind, on the GPU. */
export class OrganBuffers {
  /** Each level's run. A vertex is its x, y and z, then its shade along with which copy of the run it is in. */
  readonly vertexArray: WebGLVertexArrayObject;
  /** A record for each copy: see layouts.ts. */
  readonly records: Table;
  /** x, y, z and shade for each end of each template's veins. */
  readonly veins: Table;
  /** For each copy of any kind, and for their end: how many of this kind come before. */
  readonly before: Uint32Array;
  /** By level. Splats have none. */
  private readonly runs: (Run | undefined)[];
  private readonly gl: WebGL2RenderingContext;
  private readonly buffers: WebGLBuffer[];

  constructor(gl: WebGL2RenderingContext, organs: Organs, kind: number, order?: BranchOrder) {
    const { kindOf, templates, uses } = organs;
    this.gl = gl;
    this.before = new Uint32Array(kindOf.length + 1);
    for (let copy = 0; copy < kindOf.length; copy++)
      this.before[copy + 1] = this.before[copy] + +(kindOf[copy] === kind);
    this.records = new Table(gl, '4 words', packRecords(organs, kind, order));

    const drawn = templates[kind].filter((_, level) => !isSplat(organs, kind, level));
    const { runs, corners, indices, ends } = layOutRuns(drawn, uses[kind]);
    this.runs = [...Array(templates[kind].length - drawn.length), ...runs];
    this.veins = new Table(gl, '4 words', Float32Array.from(ends));
    this.vertexArray = gl.createVertexArray();
    gl.bindVertexArray(this.vertexArray);
    this.buffers = [
      createBufferFromTypedArray(gl, Float32Array.from(corners)),
      createBufferFromTypedArray(gl, Uint32Array.from(indices), gl.ELEMENT_ARRAY_BUFFER),
    ];
    gl.enableVertexAttribArray(layout.POSITION_ATTRIBUTE);
    gl.vertexAttribPointer(layout.POSITION_ATTRIBUTE, 4, gl.FLOAT, false, 0, 0);
  }

  runAt(level = 0): Run | undefined {
    return this.runs[Math.min(level, this.runs.length - 1)];
  }

  dispose(): void {
    this.gl.deleteVertexArray(this.vertexArray);
    for (const buffer of this.buffers) this.gl.deleteBuffer(buffer);
    this.records.dispose();
    this.veins.dispose();
  }
}

function layOutRuns(templates: Template[], uses: number) {
  const [corners, indices, ends]: number[][] = [[], [], []];
  const runs = templates.map((template): Run => {
    const { vertices, shades, triangles, veins } = template;
    const add = (list: number[], vertex: number, copy: number) =>
      list.push(
        vertices[3 * vertex],
        vertices[3 * vertex + 1],
        vertices[3 * vertex + 2],
        shades[vertex] + (copy << layout.RUN_SHIFT),
      );
    const copies = Math.min(Math.ceil(RUN_VERTICES / shades.length), uses);
    const run = { template, copies, firstIndex: indices.length, firstEnd: ends.length / 4 };
    for (let copy = 0; copy < copies; copy++) {
      for (const corner of triangles) indices.push(corners.length / 4 + corner);
      for (let vertex = 0; vertex < shades.length; vertex++) add(corners, vertex, copy);
    }
    for (const end of veins) add(ends, end, 0);
    return run;
  });
  return { runs, corners, indices, ends };
}

function packRecords(organs: Organs, kind: number, order?: BranchOrder): Int32Array {
  const { origin, along, across, bone, flutter } = organs.frames;
  const groups = order && groupsOf(order, ORGANS);
  const words = new Int32Array(layout.ORGAN_WORDS * organs.uses[kind]);
  const floats = new Float32Array(words.buffer);
  for (let copy = 0, at = 0; at < words.length; copy++) {
    if (organs.kindOf[copy] !== kind) continue;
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
