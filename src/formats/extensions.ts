// The files that Ramure opens. These lists stand apart from the readers, which a page loads only when it needs them.

/** Among files that come together, the one to open has the first of these extensions. */
export const SCENE_EXTENSIONS = ['json', 'jsonc', 'swc', 'tif', 'tiff', 'asc', 'hgt', 'r16', 'raw', 'png'];

/** A PNG may be a palette too. */
export const PALETTE_EXTENSIONS = ['gpl', 'hex', 'pal', 'txt', 'act', 'ase', 'aseprite'];
