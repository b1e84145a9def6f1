// Gestures and keys add to a move that is owed to the camera. Each frame pays a part of it, which damps the motion.
import { viewOf } from '../../scene/view.ts';
import { asOrbit } from '../../world/camera.ts';
import { byId, prefersStillness } from '../dom.ts';
import { stopPlaying } from '../playback.ts';
import { courseOf, shownScene } from '../shown.ts';
import { attempt, type State, type ViewerStore } from '../state.ts';
import { moveCamera } from '../work/edit.ts';
import { commit } from '../work/history.ts';
import { withCamera } from '../work/work.ts';
import { listenToGestures } from './gestures.ts';
import { listenToKeys } from './keys.ts';
import { flown, type Move, noMove, orbited, walked } from './moves.ts';

const DAMPING_SECONDS = 0.06;
/** A tap on a key counts as holding it for this long. */
const TAP_SECONDS = 0.08;
const LONGEST_STEP_SECONDS = 0.1;
/** Less than a pixel's worth. */
const NEGLIGIBLE = 5e-4;

export function mountNavigation(store: ViewerStore): void {
  const owed = noMove();
  let last: number | undefined;

  function push(move: Partial<Move>, times = 1): void {
    add(owed, move, times);
    if (last !== undefined) return;
    last = performance.now();
    requestAnimationFrame(pay);
  }

  function pay(): void {
    const now = performance.now();
    const seconds = (now - (last ?? now)) / 1000;
    for (const pace of held.values()) add(owed, pace, Math.min(seconds, LONGEST_STEP_SECONDS));
    const isLast = prefersStillness() || Object.values(owed).every((amount) => Math.abs(amount) < NEGLIGIBLE);
    const paid = add(noMove(), owed, isLast ? 1 : 1 - Math.exp(-seconds / DAMPING_SECONDS));
    add(owed, paid, -1);
    apply(store, paid);
    last = isLast && held.size === 0 ? undefined : now;
    if (last !== undefined) requestAnimationFrame(pay);
  }

  const held = listenToKeys((pace) => push(pace, TAP_SECONDS));
  listenToGestures(byId('stage'), push);
  byId('stage').addEventListener('dblclick', (event) => {
    if (!store.state.tool && canWalk(store.state) && event.target !== byId('wipe'))
      attempt(store, async () => (await import('./standing.ts')).goAndStand(store, event));
  });
  store.watch(
    ({ travel, tool }) => [travel, tool],
    ({ travel, tool }) => {
      byId('flight').hidden = travel !== 'fly' || tool !== undefined;
      byId('walking').hidden = travel !== 'walk' || tool !== undefined;
    },
  );
}

/** Back to the camera that the scene was opened with. */
export function resetCamera(store: ViewerStore): void {
  if (isCameraPlaying(store)) stopPlaying(store);
  const { work, travel } = store.state;
  const { camera } = work.origin;
  if (travel === 'walk') store.set({ travel: 'orbit' });
  // No gesture sets these, so losing them is a step that can be undone.
  const changesLens = (['projection', 'fieldOfView'] as const).some((key) => camera[key] !== work.scene.camera[key]);
  if (changesLens) commit(store, withCamera(work, camera));
  else moveCamera(store, camera);
}

function apply(store: ViewerStore, move: Move): void {
  if (isCameraPlaying(store)) stopPlaying(store);
  const { built, work, travel } = store.state;
  if (built?.work.origin !== work.origin) return;
  const { framing } = built.world;
  const view = viewOf(shownScene(store.state));
  if (travel === 'walk') moveCamera(store, walked(framing, view, move));
  else moveCamera(store, (travel === 'fly' ? flown : orbited)(framing, asOrbit(framing, view), move));
}

const isCameraPlaying = ({ state }: ViewerStore): boolean =>
  state.playback?.play === 'turntable' || courseOf(state) !== undefined;

function add(sum: Move, move: Partial<Move>, times: number): Move {
  for (const [part, amount] of Object.entries(move)) sum[part as keyof Move] += amount * times;
  return sum;
}

export const canWalk = ({ work: { scene } }: State): boolean =>
  scene.subject === 'landscape' || (scene.subject === 'tree' && scene.backdrop === 'sky');
