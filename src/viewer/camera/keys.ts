import { isForControl, takeKey } from '../focus.ts';
import type { Move } from './moves.ts';

/** What each key does in a second. Letters go by their place on the keyboard, so that they serve any layout. */
const TURNS: Record<string, Partial<Move>> = {
  ArrowLeft: { turnX: 0.45 },
  ArrowRight: { turnX: -0.45 },
  ArrowUp: { turnY: 0.3 },
  ArrowDown: { turnY: -0.3 },
};
const SLIDES: Record<string, Partial<Move>> = {
  ArrowLeft: { slideX: 0.6 },
  ArrowRight: { slideX: -0.6 },
  ArrowUp: { slideY: 0.6 },
  ArrowDown: { slideY: -0.6 },
};
const TRAVEL: Record<string, Partial<Move>> = {
  KeyW: { approach: 1.2 },
  KeyS: { approach: -1.2 },
  KeyA: SLIDES.ArrowLeft,
  KeyD: SLIDES.ArrowRight,
  KeyE: SLIDES.ArrowUp,
  KeyQ: SLIDES.ArrowDown,
};
export const ZOOMS: Record<string, Partial<Move>> = { '+': TRAVEL.KeyW, '=': TRAVEL.KeyW, '-': TRAVEL.KeyS };

/** Returns the pace of each key that is held down, kept up to date. `onPress` hears of each new one. */
export function listenToKeys(onPress: (pace: Partial<Move>) => void): ReadonlyMap<string, Partial<Move>> {
  const held = new Map<string, Partial<Move>>();
  addEventListener('keydown', (event) => {
    const { code, key, shiftKey, ctrlKey, metaKey, altKey, repeat } = event;
    const pace = (shiftKey ? SLIDES : TURNS)[code] ?? TRAVEL[code] ?? ZOOMS[key];
    if (!pace || ctrlKey || metaKey || altKey || isForControl(event)) return;
    takeKey(event);
    held.set(code, pace);
    if (!repeat) onPress(pace);
  });
  addEventListener('keyup', ({ code }) => held.delete(code), { capture: true });
  addEventListener('blur', () => held.clear());
  return held;
}
