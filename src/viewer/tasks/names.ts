/** A browser knows no folders, so files are matched by this. macOS spells accents in their names as two characters. */
export const bareName = (name: string): string =>
  name
    .replace(/.*[/\\]/, '')
    .normalize()
    .toLowerCase();
