// Smaller copies of a tree image, which keep its area, its mix of colours and its light.
import { hypot } from '../core/elementary.ts';
import { ambientOf, directOf, lights, MATERIAL_MASK, SHADOW_BIAS_MASK } from '../geometry/paint.ts';
import { MIPS, packRelief, RELIEF_ONE, reliefField, TEXEL_PAINT, TEXEL_RELIEF, TEXEL_WORDS } from '../world/images.ts';

export interface TreeImage {
  width: number;
  height: number;
  /** See images.ts. */
  texels: Int32Array;
  /** Where the tree's middle is, in texels. */
  middleX: number;
  middleY: number;
  texelsPerMetre: number;
}

/** An image in which nothing is keyed out yet: each texel has the share of it that the tree covers, out of FULL. */
interface Filtered extends TreeImage {
  coverage: Uint16Array;
}

/** In texels along a side. */
const LARGEST_IMAGE = 768;
const FULL = 256;
/** Well under half, so that a trunk or the tip of a fir is not lost. */
const ALWAYS_KEPT = 0.3 * FULL;

/** An image without its empty margins, at MIPS sizes, each half the last. */
export function mipsOf(whole: TreeImage): TreeImage[] {
  const image = cropped(whole);
  const coverage = new Uint16Array(image.width * image.height);
  for (let at = 0; at < coverage.length; at++) coverage[at] = image.texels[TEXEL_WORDS * at + TEXEL_PAINT] && FULL;
  let filtered: Filtered = { ...image, coverage };
  const mips: TreeImage[] = [];
  for (; mips.length < MIPS; filtered = halved(filtered)) {
    if (Math.max(filtered.width, filtered.height) <= LARGEST_IMAGE) mips.push(keyedOut(filtered));
  }
  return mips;
}

function cropped(image: TreeImage): TreeImage {
  const shows = (pixel: number) => image.texels[TEXEL_WORDS * pixel + TEXEL_PAINT] !== 0;
  let [left, top, right, bottom] = [image.width - 1, image.height - 1, 0, 0];
  for (let y = 0, row = 0; y < image.height; y++, row += image.width) {
    let first = 0;
    let last = image.width - 1;
    while (first <= last && !shows(row + first)) first++;
    if (first > last) continue;
    while (!shows(row + last)) last--;
    left = Math.min(left, first);
    right = Math.max(right, last);
    top = Math.min(top, y);
    bottom = y;
  }
  const width = Math.max(right - left + 1, 1);
  const height = Math.max(bottom - top + 1, 1);
  const texels = new Int32Array(TEXEL_WORDS * width * height);
  for (let y = 0; y < height; y++) {
    const from = TEXEL_WORDS * ((top + y) * image.width + left);
    texels.set(image.texels.subarray(from, from + TEXEL_WORDS * width), TEXEL_WORDS * y * width);
  }
  return { ...image, width, height, texels, middleX: image.middleX - left, middleY: image.middleY - top };
}

/**
 * Each texel is the mean of the four that it replaces, weighted by their coverage, so far crowns turn calm. Materials
 * have no mean: the one that covers most is kept.
 */
function halved(image: Filtered): Filtered {
  const width = (image.width + 1) >> 1;
  const height = (image.height + 1) >> 1;
  const texels = new Int32Array(TEXEL_WORDS * width * height);
  const coverage = new Uint16Array(width * height);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      let total = 0;
      let chosen = 0;
      let lead = 0;
      let normalLength = 0;
      let ambient = 0;
      let direct = 0;
      let normalX = 0;
      let normalY = 0;
      let normalZ = 0;
      let depth = 0;
      for (let corner = 0; corner < 4; corner++) {
        const column = 2 * x + (corner & 1);
        const row = 2 * y + (corner >> 1);
        const from = row * image.width + column;
        const weight = column < image.width && row < image.height ? image.coverage[from] : 0;
        if (weight === 0) continue;
        const paint = image.texels[TEXEL_WORDS * from + TEXEL_PAINT];
        const relief = image.texels[TEXEL_WORDS * from + TEXEL_RELIEF];
        total += weight;
        // Boyer and Moore's vote finds a majority in one pass.
        lead += (paint ^ chosen) & MATERIAL_MASK ? -weight : weight;
        if (lead < 0 || chosen === 0) chosen = paint;
        lead = Math.abs(lead);
        normalLength += weight * hypot(reliefField(relief, 0), reliefField(relief, 1), reliefField(relief, 2));
        ambient += weight * ambientOf(paint);
        direct += weight * directOf(paint);
        normalX += weight * reliefField(relief, 0);
        normalY += weight * reliefField(relief, 1);
        normalZ += weight * reliefField(relief, 2);
        depth += weight * reliefField(relief, 3);
      }
      if (total === 0) continue;
      coverage[at] = (total + 3) >> 2;
      const meanLights = lights(Math.round(ambient / total), Math.round(direct / total));
      texels[TEXEL_WORDS * at + TEXEL_PAINT] = (chosen & (SHADOW_BIAS_MASK | MATERIAL_MASK)) | meanLights;
      // Normals that disagree have a short mean, which would catch less sun than they do between them.
      const lengthen = Math.min(normalLength / total, RELIEF_ONE) / Math.max(hypot(normalX, normalY, normalZ), 1);
      texels[TEXEL_WORDS * at + TEXEL_RELIEF] = packRelief(
        lengthen * normalX,
        lengthen * normalY,
        lengthen * normalZ,
        depth / total,
      );
    }
  }
  const { middleX, middleY, texelsPerMetre } = image;
  return {
    width,
    height,
    texels,
    coverage,
    middleX: middleX / 2,
    middleY: middleY / 2,
    texelsPerMetre: texelsPerMetre / 2,
  };
}

/** Keeps the most covered texels: those that reach ALWAYS_KEPT, and more if it takes more to make up the area. */
function keyedOut({ coverage, ...image }: Filtered): TreeImage {
  const counts = new Uint32Array(FULL + 1);
  let area = 0;
  for (let at = 0; at < coverage.length; at++) {
    counts[coverage[at]]++;
    area += coverage[at];
  }
  let least = FULL;
  for (
    let kept = counts[FULL];
    least > 1 && (least > ALWAYS_KEPT || (kept + counts[least - 1] / 2) * FULL < area || kept === 0);
  )
    kept += counts[--least];
  const texels = image.texels.slice();
  for (let at = 0; at < coverage.length; at++) if (coverage[at] < least) texels[TEXEL_WORDS * at + TEXEL_PAINT] = 0;
  return { ...image, texels };
}
