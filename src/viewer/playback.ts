// The play buttons. Playing never edits the scene: it only moves the moment at which the scene is shown.
import { GROWING, isCycle, SECONDS, visibleMotionsOf } from '../jobs/film/motion.ts';
import { durationOf } from '../world/path.ts';
import type { Play } from './settings.ts';
import { courseOf, shownScene, shownSides } from './shown.ts';
import { chooseView } from './stage/fit.ts';
import type { State, ViewerStore } from './state.ts';
import { moveCamera } from './work/edit.ts';

/** A film's pace is brisk for watching at leisure. */
const SLOWING = { turntable: 4, growth: 2, seasons: 2, wind: 1, years: 2, day: 3 };
const PAINTING_SECONDS = 10;
/** After a stall, such as a hidden tab, playing goes on from where it was. */
const LONGEST_STEP_SECONDS = 0.25;

export function mountPlayback(store: ViewerStore): void {
  let request = 0;
  let last = 0;
  const tick = (now: number) => {
    advance(store, Math.min(Math.max(now - last, 0) / 1000, LONGEST_STEP_SECONDS));
    last = now;
    request = requestAnimationFrame(tick);
  };
  store.watch(
    ({ isPlaying }) => [isPlaying],
    ({ isPlaying }) => {
      cancelAnimationFrame(request);
      last = performance.now();
      if (isPlaying) request = requestAnimationFrame(tick);
    },
  );
  store.watch(
    (state) => [hasEffect(state)],
    (state) => hasEffect(state) || stopPlaying(store),
  );
}

/** What is playing may lose its effect: to an edit that takes the leaves away, or to a renderer that cannot be stopped. */
function hasEffect(state: State): boolean {
  const play = state.playback?.play;
  if (play === 'paint') return shownSides(state).some(({ renderer }) => renderer === 'software');
  return !play || canPlay(state, play);
}

/** The share at which the scrubber ends. A film of growth goes on to wind back, which only serves its loop. */
export const endOf = (play: Play): number => (play === 'growth' || play === 'years' ? GROWING : 1);

export const canPlay = ({ work }: State, play: Play): boolean =>
  play === 'paint' || visibleMotionsOf(work.scene).includes(play);

export function togglePlay(store: ViewerStore, play: Play): void {
  const wasOn = store.state.playback?.play === play;
  stopPlaying(store);
  if (wasOn) return;
  const isAllSoftware = shownSides(store.state).every(({ renderer }) => renderer === 'software');
  if (play === 'paint' && !isAllSoftware) chooseView(store, 'software');
  store.set({ playback: { play, share: 0 }, isPlaying: true });
}

export function togglePause(store: ViewerStore): void {
  const { playback, isPlaying } = store.state;
  store.set({ isPlaying: !isPlaying });
  if (playback && !isPlaying && playback.share > 0.999 * endOf(playback.play))
    store.set({ playback: { ...playback, share: 0 } });
}

/** The camera stays where the playing has taken it. */
export function stopPlaying(store: ViewerStore): void {
  moveCamera(store, shownScene(store.state).camera);
  store.set({ playback: undefined, isPlaying: false });
}

function advance(store: ViewerStore, seconds: number): void {
  const { playback } = store.state;
  if (!playback) return;
  const { play } = playback;
  const share = playback.share + seconds / secondsOf(play, store.state);
  const end = endOf(play);
  const loops = play !== 'paint' && end === 1 && isCycle(play);
  store.set({ playback: { play, share: loops ? share % 1 : Math.min(share, end) }, isPlaying: loops || share < end });
}

function secondsOf(play: Play, state: State): number {
  if (play === 'paint') return PAINTING_SECONDS;
  if (isCycle(play)) return SECONDS[play] * SLOWING[play];
  const course = courseOf(state);
  return course ? durationOf(course) : Infinity;
}
