/** Vite would turn every top-level `const` into a `var`, which the engine must then check again at each use. */
export const output = { topLevelVar: false };
