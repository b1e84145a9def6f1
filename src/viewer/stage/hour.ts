// The time-of-day slider. It moves the sun along a day's course, which lasts until something else moves the sun.
import { type Bearing, dayThrough, sunAt } from '../../models/sky/course.ts';
import { byId } from '../dom.ts';
import type { ViewerStore } from '../state.ts';
import { edit } from '../work/edit.ts';

export function mountHour(store: ViewerStore): void {
  const slider = byId<HTMLInputElement>('hour');
  let day: { noon: Bearing; hour: number; sun: Bearing };
  let gesture = {};
  store.watch(
    ({ work }) => [work.scene.sun.azimuth, work.scene.sun.elevation],
    ({
      work: {
        scene: { sun },
      },
    }) => {
      if (day?.sun.azimuth !== sun.azimuth || day.sun.elevation !== sun.elevation) day = { ...dayThrough(sun), sun };
      slider.valueAsNumber = day.hour;
      slider.ariaValueText = byId('clock').textContent = clockOf(day.hour);
    },
  );
  slider.addEventListener('input', () => {
    const hour = slider.valueAsNumber;
    const { azimuth, elevation } = sunAt(day.noon, hour);
    day = {
      ...day,
      hour,
      sun: { azimuth: Math.round(10 * (azimuth % 360)) / 10, elevation: Math.round(10 * elevation) / 10 },
    };
    edit(store, ['sun'], { ...store.state.work.scene.sun, ...day.sun, hours: true }, gesture);
  });
  slider.addEventListener('change', () => {
    gesture = {};
  });
}

export function clockOf(hour: number): string {
  const minutes = Math.round(60 * hour) % (24 * 60);
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':');
}
