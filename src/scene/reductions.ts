import { ambientOf, directOf } from '../mesh/paint.ts';
import { REDUCTIONS } from '../world/images.ts';

export interface TreeImage {
  width: number;
  height: number;
  /** 0 where the background shows. */
  surfaces: Int32Array;
  /** Where the tree's foot is, in texels. */
  footX: number;
  footY: number;
  texelsPerMetre: number;
}

/** In texels along a side. */
const LARGEST_IMAGE = 768;

/** An image without its empty margins, at REDUCTIONS sizes, each half the last. */
export function reductionsOf(whole: TreeImage): TreeImage[] {
  let largest = cropped(whole);
  while (Math.max(largest.width, largest.height) > LARGEST_IMAGE) largest = halved(largest);
  const sizes = [largest];
  while (sizes.length < REDUCTIONS) sizes.push(halved(sizes[sizes.length - 1]));
  return sizes;
}

function cropped(image: TreeImage): TreeImage {
  let [left, top, right, bottom] = [image.width - 1, image.height - 1, 0, 0];
  for (let y = 0, row = 0; y < image.height; y++, row += image.width) {
    let first = 0;
    let last = image.width - 1;
    while (first <= last && image.surfaces[row + first] === 0) first++;
    if (first > last) continue;
    while (image.surfaces[row + last] === 0) last--;
    left = Math.min(left, first);
    right = Math.max(right, last);
    top = Math.min(top, y);
    bottom = y;
  }
  const width = Math.max(right - left + 1, 1);
  const height = Math.max(bottom - top + 1, 1);
  const surfaces = new Int32Array(width * height);
  for (let y = 0; y < height; y++) {
    const from = (top + y) * image.width + left;
    surfaces.set(image.surfaces.subarray(from, from + width), y * width);
  }
  return { ...image, width, height, surfaces, footX: image.footX - left, footY: image.footY - top };
}

/** A texel shows if two of the four that it replaces did, with their mean light, so far crowns turn calm and solid. */
function halved(image: TreeImage): TreeImage {
  const width = (image.width + 1) >> 1;
  const height = (image.height + 1) >> 1;
  const surfaces = new Int32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      let count = 0;
      let ambient = 0;
      let direct = 0;
      let first = 0;
      for (let corner = 0; corner < 4; corner++) {
        const column = 2 * x + (corner & 1);
        const row = 2 * y + (corner >> 1);
        const surface = column < image.width && row < image.height ? image.surfaces[row * image.width + column] : 0;
        if (surface === 0) continue;
        count++;
        ambient += ambientOf(surface);
        direct += directOf(surface);
        first ||= surface;
      }
      if (count >= Math.min(2, surfaces.length)) {
        surfaces[y * width + x] = (first & 0xff0000ff) | ((ambient / count) << 8) | ((direct / count) << 16);
      }
    }
  }
  return {
    width,
    height,
    surfaces,
    footX: image.footX / 2,
    footY: image.footY / 2,
    texelsPerMetre: image.texelsPerMetre / 2,
  };
}
