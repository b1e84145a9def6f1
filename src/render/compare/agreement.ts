import type { Frame } from '../../world/frame.ts';

export interface Agreement {
  /** Pixels where either frame shows the subject or its shadow. */
  counted: number;
  /** Pixels whose palette indices differ. */
  differing: number;
  /** The share of the counted pixels that are equal; 1 when none is counted. */
  share: number;
}

/**
 * Compares two frames of one view. `empty` is that view with no subject: a pixel where both frames equal it is empty
 * sky or lit ground, which is easy to agree on and does not count.
 */
export function measureAgreement(first: Frame, second: Frame, empty: Frame): Agreement {
  const [a, b, backdrop] = [first.indices, second.indices, empty.indices];
  if (a.length !== b.length || a.length !== backdrop.length) throw new RangeError('The frames differ in size.');
  let counted = 0;
  let differing = 0;
  for (let pixel = 0; pixel < a.length; pixel++) {
    if (a[pixel] !== b[pixel]) differing++;
    else if (a[pixel] !== backdrop[pixel]) counted++;
  }
  counted += differing;
  return { counted, differing, share: counted === 0 ? 1 : 1 - differing / counted };
}
