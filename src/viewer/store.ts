/** One immutable state, and the effects that follow it. Changes made in one task reach the effects together. */
export class Store<State extends object> {
  private current: State;
  private readonly watchers: (() => void)[] = [];
  private isStale = false;

  constructor(initial: State) {
    this.current = initial;
  }

  get state(): Readonly<State> {
    return this.current;
  }

  set(changes: Partial<State>): void {
    this.current = { ...this.current, ...changes };
    if (this.isStale) return;
    this.isStale = true;
    queueMicrotask(() => {
      this.isStale = false;
      for (const watcher of this.watchers) watcher();
    });
  }

  /** Runs `effect` now, and again whenever one of the values that `select` lists is no longer the same. */
  watch(select: (state: State) => unknown[], effect: (state: State) => void): void {
    let seen: unknown[] | undefined;
    const watcher = () => {
      const values = select(this.current);
      if (seen?.every((value, i) => value === values[i])) return;
      seen = values;
      effect(this.current);
    };
    this.watchers.push(watcher);
    watcher();
  }

  /** Runs `effect` the first time that `holds` does. */
  once(holds: (state: State) => boolean, effect: () => void): void {
    let hasHeld = false;
    this.watch(
      (state) => {
        hasHeld ||= holds(state);
        return [hasHeld];
      },
      () => hasHeld && effect(),
    );
  }
}
