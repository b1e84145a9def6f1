import type { Skeleton } from './skeleton.ts';

/** A binary tree in space whose mothers come before their daughters. Fields are as in `Skeleton`. */
export type Draft = Pick<Skeleton, 'position' | 'thickness' | 'parent' | 'key' | 'maturity'> & { count: number };

/** Gives a draft its Strahler orders and puts its nodes in pre-order. Sisters of one order keep their places. */
export function assemble(draft: Draft): Skeleton {
  const { count, parent } = draft;
  const order = new Uint8Array(count);
  const size = new Int32Array(count);
  const eldest = new Int32Array(count);
  for (let node = count - 1; node >= 0; node--) {
    order[node] ||= 1;
    size[node]++;
    if (node === 0) break;
    const mother = parent[node];
    size[mother] += size[node];
    if (order[node] < order[mother]) continue;
    eldest[mother] = node;
    order[mother] = order[node] + (order[node] === order[mother] ? 1 : 0);
  }

  const skeleton: Skeleton = {
    parent: new Int32Array(count),
    end: new Int32Array(count),
    position: new Float32Array(3 * count),
    thickness: new Float32Array(count),
    order: new Uint8Array(count),
    key: new Int32Array(count),
  };
  const place = new Int32Array(count);
  for (let node = 0; node < count; node++) {
    const mother = parent[node];
    if (node > 0) place[node] = place[mother] + 1 + (eldest[mother] === node ? 0 : size[eldest[mother]]);
    const at = place[node];
    skeleton.parent[at] = node > 0 ? place[mother] : -1;
    skeleton.end[at] = at + size[node];
    for (let axis = 0; axis < 3; axis++) skeleton.position[3 * at + axis] = draft.position[3 * node + axis];
    skeleton.thickness[at] = draft.thickness[node];
    skeleton.order[at] = order[node];
    skeleton.key[at] = draft.key[node];
  }
  if (draft.maturity) {
    skeleton.maturity = new Float32Array(count);
    for (let node = 0; node < count; node++) skeleton.maturity[place[node]] = draft.maturity[node];
  }
  return skeleton;
}
