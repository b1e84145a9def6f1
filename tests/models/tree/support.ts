import fc from 'fast-check';
import { expect } from 'vitest';
import * as z from 'zod/mini';
import { treeFields } from '../../../src/models/tree/params.ts';
import type { Skeleton } from '../../../src/models/tree/skeleton.ts';

export const treeSchema = z.strictObject(treeFields);
export const tree = (overrides = {}) => treeSchema.parse(overrides);

/** The paper's laws with none of our additions. */
export const PAPER = {
  geometry: { limbAngle: 0, bole: 0, flare: 1, gnarl: 0, tropism: [0], clearance: 0, lengthJitter: 0 },
  crown: { fit: 'none' },
};

export const identity = (size: number) =>
  Array.from({ length: size }, (_, k) => Array.from({ length: k + 1 }, (_, i) => (i === k ? 1 : 0)));

export const pointOf = ({ position }: Skeleton, node: number) => [...position.subarray(3 * node, 3 * node + 3)];
export const edgeOf = (skeleton: Skeleton, node: number) =>
  pointOf(skeleton, node).map((value, axis) => value - skeleton.position[3 * skeleton.parent[node] + axis]);
export const dot = (a: number[], b: number[]) => a.reduce((sum, value, axis) => sum + value * b[axis], 0);
export const angleBetween = (a: number[], b: number[]) =>
  (Math.acos(Math.min(1, dot(a, b) / Math.hypot(...a) / Math.hypot(...b))) * 180) / Math.PI;

export function daughtersOf({ parent }: Skeleton): number[][] {
  const daughters = Array.from(parent, (): number[] => []);
  for (let node = 1; node < parent.length; node++) daughters[parent[node]].push(node);
  return daughters;
}

/** Checks every promise of the `Skeleton` type. */
export function expectSound(skeleton: Skeleton): void {
  const { parent, end, order, position, thickness } = skeleton;
  const daughters = daughtersOf(skeleton);
  expect([parent[0], end[0], daughters[0].length]).toEqual([-1, parent.length, 1]);
  const faulty = daughters.findIndex(([first, second, third], node) => {
    if (first === undefined) return end[node] !== node + 1 || order[node] !== 1;
    if (first !== node + 1 || third !== undefined) return true;
    if (second === undefined) return end[node] !== end[first] || order[node] !== order[first];
    const strahler = order[first] + (order[first] === order[second] ? 1 : 0);
    return (
      second !== end[first] || end[node] !== end[second] || order[second] > order[first] || order[node] !== strahler
    );
  });
  expect(faulty).toBe(-1);
  expect(position.every(Number.isFinite)).toBe(true);
  expect(thickness.every((diameter) => Number.isFinite(diameter) && diameter >= 0)).toBe(true);
}

/** Any values that a schema's numbers, flags and choices accept, with the ends of each range well represented. */
export function anyValues(schema: z.ZodMiniType) {
  const from = (field): fc.Arbitrary<unknown> => {
    if (field.properties) {
      const entries = Object.entries(field.properties).map(([name, inner]) => [name, from(inner)]);
      return fc.record(Object.fromEntries(entries), { requiredKeys: [] });
    }
    if (field.enum) return fc.constantFrom(...field.enum);
    if (field.type === 'boolean') return fc.boolean();
    if (field.type === 'string') return fc.constant(field.default);
    if (field.type === 'array') {
      return field.items.type === 'number'
        ? fc.array(from(field.items), { minLength: 1, maxLength: 5 })
        : fc.constant(field.default);
    }
    const { minimum: min, maximum: max } = field;
    if (field.type === 'integer') return fc.integer({ min, max });
    return fc.oneof(
      fc.constantFrom(min, max),
      fc.nat(999).map((step) => min + ((max - min) * step) / 1000),
    );
  };
  return from(z.toJSONSchema(schema, { io: 'input' }));
}
