import type { Agreement } from '../../render/compare/agreement.ts';
import type { FacetCounts } from '../../render/software/assembler.ts';
import type { Scene } from '../../scene/schema.ts';
import type { Framing, View } from '../../world/camera.ts';
import type { Frame } from '../../world/frame.ts';
import type { Side } from '../settings.ts';
import type { Work } from '../work/work.ts';

/** What is on the stage: one shot or two, always of one world through one camera. */
export interface Picture {
  shots: Shot[];
  /** What the world was built from. */
  work: Work;
  framing: Framing;
  /** What the first shot shows, and its indices, which WebGL2 may have to draw again. */
  scene: Scene;
  frame(): Promise<Frame>;
  /** The names of the world's ramps. */
  ramps: string[];
  /** Whether its palette has colour cycles. */
  cycles: boolean;
  agreement?: Agreement;
}

/** One renderer's drawing of one view. */
export interface Shot {
  renderer: Side['renderer'];
  visibility: View['visibility'];
  milliseconds: number;
  bitmap: ImageBitmap;
  /** The bitmap holds the colours that were wanted, and not those of the frame. */
  isUnquantised?: boolean;
  /** WebGL2 reads its frame back only when the order asks for it. */
  frame?: Frame;
  /** For the inspector: each pixel's ramp and level, and a small picture of the shadow map. */
  tones?: Uint16Array;
  shadows?: ImageData;
  /** Only software counts its facets, and the branchements or rows that it paints. */
  counts?: FacetCounts;
  steps?: number;
  /** The row that a Z-buffer has got to, if it was stopped. */
  scanline?: number;
}

/** What a renderer is asked for, beyond the view. */
export interface Order {
  /** Of the software renderer's work, while it is being watched. */
  share?: number;
  unquantised: boolean;
  needsFrame: boolean;
  isInspected: boolean;
}
