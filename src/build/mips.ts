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

/** Texels of which none is keyed out yet: each has the share of it that the tree covers, out of FULL. */
interface Filtered {
  width: number;
  height: number;
  texels: Int32Array;
  coverage: Uint16Array;
}

/** In texels along a side. */
const LARGEST_IMAGE = 768;
const FULL = 256;
/** Well under half, so that a trunk or the tip of a fir is not lost. */
const ALWAYS_KEPT = 0.3 * FULL;

/** An image without its empty margins, at MIPS sizes, each half the last. */
export function mipsOf(whole: TreeImage): TreeImage[] {
  const [left, top, right, bottom] = boundsOf(whole);
  let filtered = blank(Math.max(right - left + 1, 1), Math.max(bottom - top + 1, 1));
  copyFrom(whole, left, top, filtered);
  const mips: TreeImage[] = [];
  for (let shrink = 1; ; shrink /= 2, filtered = halved(filtered)) {
    const { width, height } = filtered;
    if (Math.max(width, height) > LARGEST_IMAGE) continue;
    mips.push({
      width,
      height,
      // At its full size, a texel is all covered or all empty.
      texels: shrink === 1 ? filtered.texels : keyedOut(filtered, leastKept(filtered.coverage)),
      middleX: (whole.middleX - left) * shrink,
      middleY: (whole.middleY - top) * shrink,
      texelsPerMetre: whole.texelsPerMetre * shrink,
    });
    if (mips.length === MIPS) return mips;
  }
}

const blank = (width: number, height: number): Filtered => ({
  width,
  height,
  texels: new Int32Array(TEXEL_WORDS * width * height),
  coverage: new Uint16Array(width * height),
});

/** The first column and row that show something, then the last. As an array, they leave nothing to compile after the loop. */
export function boundsOf({ width, height, texels }: Pick<TreeImage, 'width' | 'height' | 'texels'>): Int32Array {
  const bounds = Int32Array.of(width - 1, height - 1, 0, 0);
  for (let y = 0, row = 0; y < height; y++, row += width) {
    let first = 0;
    let last = width - 1;
    while (first <= last && texels[TEXEL_WORDS * (row + first) + TEXEL_PAINT] === 0) first++;
    if (first > last) continue;
    while (texels[TEXEL_WORDS * (row + last) + TEXEL_PAINT] === 0) last--;
    bounds[0] = Math.min(bounds[0], first);
    bounds[1] = Math.min(bounds[1], y);
    bounds[2] = Math.max(bounds[2], last);
    bounds[3] = y;
  }
  return bounds;
}

function copyFrom(whole: TreeImage, left: number, top: number, { width, height, texels, coverage }: Filtered): void {
  for (let y = 0, at = 0; y < height; y++) {
    const from = TEXEL_WORDS * ((top + y) * whole.width + left);
    texels.set(whole.texels.subarray(from, from + TEXEL_WORDS * width), TEXEL_WORDS * at);
    for (const end = at + width; at < end; at++) coverage[at] = texels[TEXEL_WORDS * at + TEXEL_PAINT] && FULL;
  }
}

/**
 * Each texel is the mean of the four that it replaces, weighted by their coverage, so far crowns turn calm. Materials
 * have no mean: the one that covers most is kept.
 */
function halved(image: Filtered): Filtered {
  const half = blank((image.width + 1) >> 1, (image.height + 1) >> 1);
  const { width, height, texels, coverage } = half;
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
  return half;
}

/** The most covered texels are kept: those that reach ALWAYS_KEPT, and more if it takes more to make up the area. */
function leastKept(coverage: Uint16Array): number {
  const counts = histogramOf(coverage);
  const area = counts.reduce((sum, count, covered) => sum + count * covered, 0);
  let least = FULL;
  for (
    let kept = counts[FULL];
    least > 1 && (least > ALWAYS_KEPT || (kept + counts[least - 1] / 2) * FULL < area || kept === 0);
  )
    kept += counts[--least];
  return least;
}

function histogramOf(coverage: Uint16Array): Uint32Array {
  const counts = new Uint32Array(FULL + 1);
  for (let at = 0; at < coverage.length; at++) counts[coverage[at]]++;
  return counts;
}

function keyedOut({ texels, coverage }: Filtered, least: number): Int32Array {
  const kept = texels.slice();
  for (let at = 0; at < coverage.length; at++) if (coverage[at] < least) kept[TEXEL_WORDS * at + TEXEL_PAINT] = 0;
  return kept;
}
