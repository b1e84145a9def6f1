import { blank, h } from '../dom.ts';
import type { ViewerStore } from '../state.ts';
import { sideFigures, watchPicture } from './sides.ts';

/** Each renderer draws its own. */
export function shadowMaps(store: ViewerStore): HTMLElement {
  const figures = sideFigures('The shadow map');
  const none = h('p', { class: 'reading' }, 'Nothing casts a shadow in this scene.');
  watchPicture(store, (picture) => {
    none.hidden = picture.shots[0].shadows !== undefined;
    figures.element.hidden = !none.hidden;
    figures.show(picture, (canvas, { shadows }) => {
      if (shadows) blank(canvas, shadows.width, shadows.height).putImageData(shadows, 0, 0);
    });
  });
  return h('div', { class: 'shadow-maps' }, figures.element, none);
}
