import { expect, test } from 'vitest';
import { buildWorld } from '../../src/build/build.ts';
import { animate } from '../../src/index.ts';
import { resolveScene } from '../../src/scene/resolve.ts';

const seasonsOf = ({ species }) => Object.values(species).map(({ foliage }) => foliage.season);

test('a scene’s season overrides its presets’, and a tree’s own overrides that', () => {
  expect(resolveScene({ extends: 'cherry', season: 0.7 }).tree.foliage.season).toBe(0.7);
  expect(resolveScene({ season: 0.7 }).tree.foliage.season).toBe(0.7);
  expect(resolveScene({ extends: 'cherry', season: 0.7, tree: { foliage: { season: 0.2 } } }).tree.foliage.season).toBe(
    0.2,
  );
  const hills = resolveScene({ extends: 'autumn-hills', season: 0.1, species: { oak: { foliage: { season: 0.9 } } } });
  expect(seasonsOf(hills)).toEqual([0.1, 0.1, 0.9, 0.1]);
  expect(resolveScene(hills)).toEqual(hills);
  expect(seasonsOf(resolveScene({ season: 0.5 }, undefined, hills))).toEqual([0.5, 0.5, 0.5, 0.5]);
  expect(resolveScene({ season: 0.5, relief: {} }).subject).toBe('landscape');
});

test('a scene’s wind reaches a lineup and a forest, key by key', () => {
  const wind = { strength: 0.4, direction: 10 };
  const { tree } = resolveScene({ extends: 'oak', wind, tree: { foliage: { wind: { direction: 50 } } } });
  expect(tree.foliage.wind).toEqual({ strength: 0.4, direction: 50, phase: 0 });
  expect(resolveScene({ extends: 'garden', wind }).species.cypress.foliage.wind).toEqual({ ...wind, phase: 0 });
  expect(resolveScene({ extends: '7m', season: 0.7 }).lineup.map(({ foliage }) => foliage.season)).toEqual([
    0.7, 0.7, 0.7,
  ]);
});

test.each([
  [{ season: 2 }, /season/],
  [{ season: 'autumn' }, /season/],
  [{ wind: { strenght: 1 } }, /wind.*strength/s],
])('%j is refused under the name that was written', (changes, message) => {
  expect(() => resolveScene({ extends: 'oak', ...changes })).toThrow(message);
  expect(() => resolveScene({ extends: 'oak', ...changes })).not.toThrow(/foliage/);
});

const SMALL = { extends: 'oak', tree: { topology: { order: 3 } }, display: { width: 40, height: 30 } };

test('grass withers in a scene that has a season, and a film of its year keeps one palette', () => {
  const groundOf = (changes) => buildWorld(resolveScene({ ...SMALL, ...changes })).shading.palette;
  expect(groundOf({ season: 0.4 })).toEqual(groundOf({}));
  expect(groundOf({ season: 0.9 })).not.toEqual(groundOf({}));
  const film = animate({ ...SMALL, season: 0.4 }, { motion: 'seasons', frames: 2 });
  expect(film.sceneAt(1).season).toBeCloseTo(0.9);
  expect(film.draw(1).palette).toEqual(film.draw(0).palette);
});
