// Waiting for the driver without blocking the page. WebGL has no events for this, only states to poll.

export async function until(isDone: () => boolean): Promise<void> {
  while (!isDone()) await new Promise((resolve) => setTimeout(resolve));
}

/** Resolves when the driver has done all that it has been asked so far, or has lost the context. */
export async function finished(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  if (!fence) return;
  gl.flush();
  await until(() => gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.UNSIGNALED);
  if (gl.isSync(fence)) gl.deleteSync(fence);
}
