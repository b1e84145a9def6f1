import type { Move } from './moves.ts';

const WHEEL_PIXELS_PER_LINE = 32;
const APPROACH_PER_WHEEL_PIXEL = 0.0016;
/** A touchpad's pinch arrives as a wheel with the control key, in much smaller steps. */
const PINCH_GAIN = 6;

/** One pointer turns. Two pinch and slide, as does one with a modifier or another button. The wheel approaches. */
export function listenToGestures(surface: HTMLElement, push: (move: Partial<Move>) => void): void {
  const pointers = new Map<number, PointerEvent>();

  surface.addEventListener('pointerdown', (event) => {
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  });
  surface.addEventListener('lostpointercapture', (event) => pointers.delete(event.pointerId));
  surface.addEventListener('contextmenu', (event) => event.preventDefault());

  surface.addEventListener('pointermove', (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    const x = (event.clientX - last.clientX) / surface.clientHeight;
    const y = (event.clientY - last.clientY) / surface.clientHeight;
    const other = [...pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    if (other) push({ slideX: x / 2, slideY: y / 2, approach: Math.log(gap(event, other) / gap(last, other)) });
    else if (event.buttons !== 1 || event.shiftKey || event.ctrlKey || event.metaKey) push({ slideX: x, slideY: y });
    else push({ turnX: x, turnY: y });
  });

  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_PIXELS_PER_LINE);
    push({ approach: -pixels * APPROACH_PER_WHEEL_PIXEL * (event.ctrlKey ? PINCH_GAIN : 1) });
  };
  surface.addEventListener('wheel', onWheel, { passive: false });
}

const gap = (a: PointerEvent, b: PointerEvent): number =>
  Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1);
