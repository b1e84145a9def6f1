import { clamp } from '../../core/elementary.ts';
import { byId } from '../dom.ts';
import type { ViewerStore } from '../state.ts';

const KEY_STEPS: Record<string, number> = { ArrowLeft: -0.02, ArrowRight: 0.02, Home: -1, End: 1 };

/** The line between the two sides of a wipe. */
export function mountWipe(store: ViewerStore): void {
  const handle = byId('wipe');
  const moveTo = (share: number) => store.set({ wipe: clamp(share, 0, 1) });

  handle.addEventListener('pointerdown', (event) => {
    event.stopPropagation();
    handle.setPointerCapture(event.pointerId);
  });
  handle.addEventListener('pointermove', ({ pointerId, clientX }) => {
    const { left, width } = byId('frame').getBoundingClientRect();
    if (handle.hasPointerCapture(pointerId)) moveTo((clientX - left) / width);
  });
  handle.addEventListener('keydown', (event) => {
    if (!(event.key in KEY_STEPS)) return;
    event.preventDefault();
    moveTo(store.state.wipe + KEY_STEPS[event.key]);
  });
  store.watch(
    ({ wipe }) => [wipe],
    ({ wipe }) => {
      handle.style.left = `${100 * wipe}%`;
      handle.ariaValueNow = String(Math.round(100 * wipe));
    },
  );
}
