// Waiting for the driver without blocking the page. WebGL has no events for this, only states to poll.
import { clamp } from '../../core/elementary.ts';

/** In milliseconds. */
const LONGEST_PAUSE = 16;

/**
 * Returns the milliseconds that it has waited. A poll takes time from a driver that shares the processor, so they are
 * frequent only around the `expected` end.
 */
export async function until(isDone: () => boolean, expected = 0): Promise<number> {
  const start = performance.now();
  // A timer that is set from a timer waits 4 ms at least, and one that is set from a message does not.
  const { port1, port2 } = new MessageChannel();
  while (!isDone()) {
    const pause = clamp(Math.abs(performance.now() - start - expected) / 3, 1, LONGEST_PAUSE);
    await new Promise((resolve) => {
      port1.onmessage = () => setTimeout(resolve, pause);
      port2.postMessage(0);
    });
  }
  port1.close();
  return performance.now() - start;
}

/** The same, until the driver has done all that it has been asked so far, or has lost the context. */
export async function finished(gl: WebGL2RenderingContext, expected = 0): Promise<number> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  if (!fence) return 0;
  gl.flush();
  const waited = await until(() => gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.UNSIGNALED, expected);
  if (gl.isSync(fence)) gl.deleteSync(fence);
  return waited;
}
