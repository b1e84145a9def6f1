// A flat varying takes its value from one vertex of each triangle: in GL the last, in Metal and Direct3D the first.
// Browsers on those emulate GL's way at every draw, by rewriting the indices or with a geometry shader, and offer
// WEBGL_provoking_vertex so that a page can spare them the work.

export type ProvokingVertex = 'first' | 'last';

interface Extension {
  FIRST_VERTEX_CONVENTION_WEBGL: GLenum;
  provokingVertexWEBGL(convention: GLenum): void;
}

/** Sets the convention that the driver prefers. A restored context has forgotten it. */
export function chooseProvokingVertex(gl: WebGL2RenderingContext): ProvokingVertex {
  const extension: Extension | null = gl.getExtension('WEBGL_provoking_vertex');
  extension?.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
  return extension ? 'first' : 'last';
}

/** A mesh's triangles, each turned so that its last vertex, which holds its paint, provokes. They wind the same way. */
export function trianglesFor(provoking: ProvokingVertex, triangles: Uint32Array): Uint32Array {
  if (provoking === 'last') return triangles;
  const turned = new Uint32Array(triangles.length);
  for (let at = 0; at < triangles.length; at += 3) {
    turned[at] = triangles[at + 2];
    turned[at + 1] = triangles[at];
    turned[at + 2] = triangles[at + 1];
  }
  return turned;
}
