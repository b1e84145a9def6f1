import { describe, expect, test } from 'vitest';
import { analyseTree } from '../../../src/models/tree/analyse.ts';
import { growTree } from '../../../src/models/tree/grow.ts';
import type { Skeleton } from '../../../src/models/tree/skeleton.ts';
import { expectSound, pointOf, tree } from './support.ts';

const nodesByKey = ({ key }: Skeleton) => new Map([...key].map((value, node) => [value, node]));

describe.each([
  ['ramification', { order: 5 }],
  ['evolution', { generations: 7 }],
])('a tree from a %s matrix', (model, size) => {
  const at = (age: number) => growTree(tree({ age, topology: { model, ...size }, geometry: { bends: [0, 1] } }), 9);

  test('is part of the same tree when older, and gains branches', () => {
    for (let step = 0; step < 5; step++) {
      const [young, old] = [at(step / 5), at((step + 1) / 5)];
      expectSound(young);
      const later = nodesByKey(old);
      const mothers = [...young.key.subarray(1)].map((key) => old.key[old.parent[later.get(key) as number]]);
      expect(mothers).toEqual([...young.parent.subarray(1)].map((mother) => young.key[mother]));
      expect(analyseTree(old).branchements).toBeGreaterThan(analyseTree(young).branchements);
    }
  });

  test('never jumps: nodes move little, and new ones start at their mothers', () => {
    let young = at(0);
    let [move, swelling] = [0, 0];
    for (let step = 1; step <= 500; step++) {
      const old = at(step / 500);
      const earlier = nodesByKey(young);
      for (const [node, key] of old.key.entries()) {
        const before = earlier.get(key);
        const from = before === undefined ? pointOf(old, old.parent[node]) : pointOf(young, before);
        move = Math.max(move, Math.hypot(...pointOf(old, node).map((value, axis) => value - from[axis])));
        swelling = Math.max(swelling, Math.abs(old.thickness[node] - (young.thickness[before ?? -1] ?? 0)));
      }
      young = old;
    }
    expect(move).toBeLessThan(0.01 * tree().height);
    expect(swelling).toBeLessThan(0.05 * tree().diameter);
  });
});

describe('evolution matrices', () => {
  const grown = (evolution: number[][], generations: number) =>
    analyseTree(growTree(tree({ topology: { model: 'evolution', evolution, generations } }), 1));
  const diagonal = (size: number) =>
    Array.from({ length: size }, (_, k) => Array.from({ length: size }, (_, j) => (j === k ? 1 : 0)));

  test('the identity doubles the tips at each generation, until the labels run out', () => {
    expect(grown(diagonal(6), 4)).toMatchObject({ terminals: 16, strahler: 5 });
    expect(grown(diagonal(6), 30)).toMatchObject({ terminals: 64, strahler: 7 });
  });

  test('shoots sleep until their generation', () => {
    const lateShoots = [[0, 0, 0, 0, 1], ...diagonal(5).slice(1)];
    expect(grown(lateShoots, 4)).toMatchObject({ terminals: 5, strahler: 2 });
    expect(grown(lateShoots, 5)).toMatchObject({ terminals: 10, strahler: 3 });
  });

  test('runaway growth is refused', () => {
    const spreading = diagonal(12).map((row, k) => (k < 11 ? row.map((_, j) => (j === k + 1 ? 1 : 0)) : row));
    expect(() => grown(spreading, 200)).toThrow(/Too many branchements/);
  });
});
