interface Entry {
  params: string;
  sources: readonly unknown[];
  value: unknown;
}

/** Remembers each stage of the last build, so that the next one repeats only the stages that a change touches. */
export class Memo {
  private kept = new Map<string, Entry>();
  private used = new Map<string, Entry>();

  /** A stage is made again when its `params` differ in value, or its `sources` (earlier stages) are other objects. */
  keep<T>(stage: string, params: unknown, sources: readonly unknown[], make: () => T): T {
    const text = JSON.stringify(params);
    let entry = this.kept.get(stage);
    if (
      !entry ||
      entry.params !== text ||
      entry.sources.length !== sources.length ||
      entry.sources.some((source, i) => source !== sources[i])
    ) {
      entry = { params: text, sources, value: make() };
      this.kept.set(stage, entry);
    }
    this.used.set(stage, entry);
    return entry.value as T;
  }

  /** Forgets the stages that were not asked for since the last call. */
  sweep(): void {
    this.kept = this.used;
    this.used = new Map();
  }
}

/** Makes a value when it is first asked for, and keeps it. */
export function once<T>(make: () => T): () => T {
  let made: [T] | undefined;
  return () => {
    made ??= [make()];
    return made[0];
  };
}
