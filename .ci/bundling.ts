// Two of the bundler's ways of saving bytes cost far more in time than they gain.

/** As a `var`, a top-level `const` must be checked again at each use. */
export const output = { topLevelVar: false };

/** The compressor moves a function that has one caller inside that caller, where it is made anew at every call. */
export const minified = { ...output, minify: { compress: false, mangle: true }, comments: false };
