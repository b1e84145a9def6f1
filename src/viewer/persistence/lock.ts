let held: { id: string; isGranted: Promise<boolean>; release(): void } | undefined;

/**
 * Makes this the only tab that writes a project, until it claims another. Resolves to false if some other tab has it,
 * or if the browser cannot tell.
 */
export function claim(id: string): Promise<boolean> {
  if (held?.id === id) return held.isGranted;
  held?.release();
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const isGranted = new Promise<boolean>((resolve, reject) => {
    const hold = (lock: Lock | null) => {
      resolve(lock !== null);
      return lock && released;
    };
    navigator.locks.request(`ramure ${id}`, { ifAvailable: true }, hold).catch(reject);
  }).catch(() => false);
  held = { id, isGranted, release };
  return isGranted;
}
