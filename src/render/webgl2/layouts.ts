// Where the shaders find things: attributes by location, and the fields of a table's records by word.

export const POSITION_ATTRIBUTE = 0;
export const PAINT_ATTRIBUTE = 1;
export const NORMAL_ATTRIBUTE = 2;
export const ANCHOR_ATTRIBUTE = 3;
export const GROUP_ATTRIBUTE = 4;
export const BONE_ATTRIBUTE = 5;

/** A line. Its ends are three floats each. */
export const LINE_WORDS = 12;
export const LINE_START = 0;
export const LINE_PAINT = 3;
export const LINE_END = 4;
export const LINE_NORMAL = 7;
export const LINE_ANCHOR = 8;
export const LINE_GROUP = 9;
export const LINE_START_BONE = 10;
export const LINE_END_BONE = 11;

/** A copy of an organ. Its three vectors are floats, and so is its enlargement. */
export const ORGAN_WORDS = 16;
export const ORGAN_ORIGIN = 0;
export const ORGAN_ENLARGEMENT = 3;
export const ORGAN_ALONG = 4;
export const ORGAN_PAINT = 7;
export const ORGAN_ACROSS = 8;
export const ORGAN_NORMAL = 11;
export const ORGAN_ANCHOR = 12;
export const ORGAN_GROUP = 13;
export const ORGAN_BONE = 14;
export const ORGAN_FLUTTER = 15;

/** A template's vertex has its shade in the bits under this, and its copy's place in a run in those above. */
export const RUN_SHIFT = 10;
