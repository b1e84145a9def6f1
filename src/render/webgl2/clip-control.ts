// Depth is a float that tends to 0 far away. GL's own z runs from −1 to 1, where such a float has too few bits, so the
// shaders must write their depths themselves. That keeps a GPU from skipping hidden fragments. With EXT_clip_control, z
// runs from 0 to 1 and is the depth itself.

interface Extension {
  LOWER_LEFT_EXT: GLenum;
  ZERO_TO_ONE_EXT: GLenum;
  clipControlEXT(origin: GLenum, depths: GLenum): void;
}

/** Makes z run from 0 to 1 if the driver can, and returns whether it does. A restored context has forgotten it. */
export function clipFromZeroToOne(gl: WebGL2RenderingContext): boolean {
  const extension: Extension | null = gl.getExtension('EXT_clip_control');
  extension?.clipControlEXT(extension.LOWER_LEFT_EXT, extension.ZERO_TO_ONE_EXT);
  return extension !== null;
}
