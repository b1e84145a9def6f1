// The bar that pauses and scrubs whatever is playing.

import { figure } from '../../formats/text.ts';
import { dayThrough, hourAfter } from '../../models/sky/course.ts';
import { climateOf } from '../../scene/climate.ts';
import { durationOf } from '../../world/path.ts';
import { byId } from '../dom.ts';
import { endOf } from '../playback.ts';
import { courseOf, shownScene } from '../shown.ts';
import type { State, ViewerStore } from '../state.ts';
import { clockOf } from './hour.ts';

/** Each begins at this point of `foliage.season`. */
const SEASONS = { Winter: 0.9, Autumn: 0.55, Summer: 0.28, Spring: 0 };

export function mountTimeline(store: ViewerStore): void {
  const scrubber = byId<HTMLInputElement>('scrubber');
  scrubber.addEventListener('input', () => {
    const { playback } = store.state;
    if (playback)
      store.set({ playback: { ...playback, share: scrubber.valueAsNumber * endOf(playback.play) }, isPlaying: false });
  });
  store.watch(
    ({ playback, picture }) => [playback, picture],
    (state) => {
      byId('timeline').hidden = !state.playback;
      if (!state.playback) return;
      byId('timeline').dataset.play = state.playback.play;
      const steps = state.playback.play === 'paint' && state.picture?.shots[0].steps;
      // One press of an arrow key paints one branchement, or one row.
      scrubber.step = String(steps ? 1 / steps - 1e-12 : 0.005);
      scrubber.valueAsNumber = state.playback.share / endOf(state.playback.play);
      scrubber.ariaValueText = byId('moment').textContent = momentOf(state, state.playback);
    },
  );
}

function momentOf(state: State, { play, share }: NonNullable<State['playback']>): string {
  const scene = shownScene(state);
  const { season, wind } = climateOf(scene);
  switch (play) {
    case 'paint': {
      const { steps = 0, visibility } = state.picture?.shots[0] ?? {};
      const unit = visibility === 'depth' ? 'Scanline' : scene.subject === 'tree' ? 'Branchement' : 'Facet';
      return `${unit} ${figure(Math.round(share * steps))} of ${figure(steps)}`;
    }
    case 'turntable':
      return `${Math.round(360 * share)}°`;
    case 'day': {
      const { noon, hour } = dayThrough(state.work.scene.sun);
      return clockOf(hourAfter(noon, hour, share));
    }
    case 'growth':
      return `Age ${Math.round(100 * scene.tree.age)}%`;
    case 'years':
      return `Year ${Math.round(scene.forest.years ?? 0)}`;
    case 'seasons':
      return Object.entries(SEASONS).find(([, start]) => season >= start)?.[0] ?? '';
    case 'wind':
      return `Phase ${wind.phase.toFixed(2)}`;
    default: {
      const course = courseOf(state);
      const seconds = course ? durationOf(course) : 0;
      return `${(share * seconds).toFixed(1)} of ${seconds.toFixed(0)} s`;
    }
  }
}
