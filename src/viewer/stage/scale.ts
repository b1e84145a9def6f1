// A scale bar. The camera frames a tree of any height alike, so the picture alone does not tell its size.
import { vec3 } from 'gl-matrix';
import { vector } from '../../core/vector.ts';
import { viewOf } from '../../scene/view.ts';
import { cameraProjection } from '../../world/camera.ts';
import { byId } from '../dom.ts';
import type { Picture } from '../drawing/picture.ts';
import type { ViewerStore } from '../state.ts';
import { currentLayout } from './stage.ts';

/** In CSS pixels. */
const LONGEST_BAR = 130;

export function mountScale(store: ViewerStore): void {
  const [scale, bar] = [byId('scale'), byId('scale-bar')];
  store.watch(
    ({ picture, room, view }) => [picture, room, view],
    (state) => {
      const { picture } = state;
      const perMetre = picture && (pixelsPerMetre(picture) * (currentLayout(state)?.scale ?? 1)) / devicePixelRatio;
      // The reference leaf has no size of its own.
      scale.hidden = !perMetre || picture.scene.subject === 'leaf';
      if (!perMetre) return;
      const metres = roundedDown(LONGEST_BAR / perMetre);
      const { subject, camera } = picture.scene;
      const place = subject === 'landscape' && camera.projection === 'perspective' ? ' at the map’s centre' : '';
      bar.style.width = `${metres * perMetre}px`;
      byId('scale-text').textContent = lengthOf(metres) + place;
    },
  );
}

/** At the depth of the subject's centre, or 0 if that is behind the eye. */
function pixelsPerMetre({ scene, framing }: Picture): number {
  const { perspective, eye, forward, focal } = cameraProjection(framing, viewOf(scene));
  const depth = perspective ? vec3.dot(vec3.subtract(vector(), framing.centre, eye), forward) : 1;
  return depth > 0 ? focal[0] / depth : 0;
}

/** To 1, 2 or 5 times a power of ten. */
function roundedDown(length: number): number {
  const power = 10 ** Math.floor(Math.log10(length));
  return power * ([5, 2].find((times) => times * power <= length) ?? 1);
}

function lengthOf(metres: number): string {
  const [unit, size] =
    metres >= 1000 ? ['km', 1000] : metres >= 1 ? ['m', 1] : metres >= 0.01 ? ['cm', 0.01] : ['mm', 0.001];
  return `${Number((metres / size).toPrecision(3))} ${unit}`;
}
