// Waiting for the driver without blocking the page. WebGL has no events for this, only states to poll.

export async function until(isDone: () => boolean): Promise<void> {
  // A timer that is set from a timer waits 4 ms at least, and one that is set from a message does not.
  const { port1, port2 } = new MessageChannel();
  while (!isDone()) {
    await new Promise((resolve) => {
      port1.onmessage = () => setTimeout(resolve, 1);
      port2.postMessage(0);
    });
  }
  port1.close();
}

/** Resolves when the driver has done all that it has been asked so far, or has lost the context. */
export async function finished(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  if (!fence) return;
  gl.flush();
  await until(() => gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.UNSIGNALED);
  if (gl.isSync(fence)) gl.deleteSync(fence);
}
