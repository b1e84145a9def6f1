// Where the shaders find things: attributes by location, and the fields of a table's records by word.

export const POSITION_ATTRIBUTE = 0;
export const PAINT_ATTRIBUTE = 1;
export const NORMAL_ATTRIBUTE = 2;
export const ANCHOR_ATTRIBUTE = 3;
export const GROUP_ATTRIBUTE = 4;

/** A line. Its ends are three floats each. */
export const LINE_WORDS = 12;
export const LINE_START = 0;
export const LINE_PAINT = 3;
export const LINE_END = 4;
export const LINE_NORMAL = 7;
export const LINE_ANCHOR = 8;
export const LINE_GROUP = 9;
