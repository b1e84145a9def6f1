/** A fault in what the user supplied. Its message is complete: front doors show it as it is, without a stack. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Refuses a quantity that is over its limit. Call it before allocating. */
export function requireAtMost(limit: number, quantity: number, what: string, remedy: string): void {
  if (quantity <= limit) return;
  const asked = Number.isFinite(quantity) ? Math.round(quantity).toLocaleString('en') : 'endless';
  throw new InputError(`Too many ${what}: ${asked}, where the limit is ${limit.toLocaleString('en')}. ${remedy}`);
}
