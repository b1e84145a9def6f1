// All that is written around a picture, which is loaded once there is one.
import type { ViewerStore } from '../state.ts';
import { mountCaptions } from './captions.ts';
import { mountScale } from './scale.ts';
import { mountTimeline } from './timeline.ts';

export function mountLegend(store: ViewerStore): void {
  mountCaptions(store);
  mountScale(store);
  mountTimeline(store);
}
