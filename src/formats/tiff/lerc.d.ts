declare module 'lerc' {
  interface Decoded {
    pixels: (Uint8Array | Int16Array | Float32Array | Float64Array)[];
    /** Per cell: 0 for a void. */
    mask?: Uint8Array | null;
  }
  const lerc: { decode(blob: ArrayBuffer, options: { returnPixelInterleavedDims: boolean }): Decoded };
  export default lerc;
}
