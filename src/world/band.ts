// Some rows of a frame, for one of several threads. The whole frame is planned first, so that each band has the levels of
// detail that the whole would have, and then what cannot reach the band is dropped.
import { clamp } from '../core/elementary.ts';
import { narrowed } from './draws.ts';
import { MARGIN } from './mirror.ts';
import type { Pass, Plan } from './plan.ts';
import { type Projection, type Window, windowOf } from './projection.ts';
import { drawOfLand, type Viewer } from './tile-plan.ts';

/** The first row, and the one past the last. */
export type Band = [top: number, bottom: number];

/** In pixels: how far a splat or a line may stray from the sphere that holds it. */
const STRAY = 6;

/** It reuses the plan's working memory, so the plan itself no longer holds. */
export function bandOf(plan: Plan, [top, bottom]: Band): Plan {
  const { mirror, eye } = plan;
  const { height } = eye.projection;
  if (bottom - top === height) return plan;
  // A mirror is upside down, and half the size.
  const reflected: Band = [((height - bottom - MARGIN) >> 1) - 1, ((height - top) >> 1) + 1];
  return {
    ...plan,
    eye: passWithin(eye, [top, bottom], 'eye'),
    mirror: mirror && { ...mirror, eye: passWithin(mirror.eye, reflected, 'mirror') },
  };
}

function passWithin(pass: Pass, [top, bottom]: Band, viewer: Viewer): Pass {
  const { projection, land } = pass;
  const window = within(projection, top, bottom);
  if (window[1] === window[3])
    return { ...pass, projection: { ...projection, window }, land: undefined, draws: [], cards: undefined };
  const around = within(projection, top - STRAY, bottom + STRAY);
  return {
    ...pass,
    projection: { ...projection, window },
    land: land && { ...land, ranges: drawOfLand(land.land, { ...projection, window }, land.light, viewer).ranges },
    draws: pass.draws.map((draw) => narrowed(draw, around)),
  };
}

function within(projection: Projection, from: number, to: number): Window {
  const [left, top, right, bottom] = windowOf(projection);
  const first = clamp(top, from, bottom);
  return [left, first, right, Math.max(Math.min(bottom, to), first)];
}
