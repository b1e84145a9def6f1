import { bytesIn, isPart, type Part } from '../core/parts.ts';

type Stage<Args extends unknown[], Result> = (...args: Args) => Result;

interface Entry {
  result: unknown;
  /** For a level of detail: the key of what it is a level of. */
  family?: string;
}

/** The memory for levels of detail that are not in use: enough for several of a large tree. */
const SPARE_BYTES = 96e6;

/**
 * Remembers the stages of a build, so that the next one repeats only those that a change touches. A stage is a
 * top-level function, and its arguments are its key: it can read nothing that the key leaves out.
 */
export class BuildCache {
  /** What earlier builds left, the most recently used first; and what this build has asked for. */
  private kept = new Map<string, Entry>();
  private used = new Map<string, Entry>();
  /** What this build has wanted levels of. */
  private readonly families = new Set<string>();
  /** Functions and typed arrays are known by who they are, and everything else by what it holds. */
  private readonly identities = new WeakMap<object, string>();
  /** Sets this cache's ids apart from those of any other, in this thread or another. No pixel depends on it. */
  private readonly prefix = Math.random().toString(36).slice(2);
  private count = 0;

  run<Args extends unknown[], Result>(stage: Stage<Args, Result>, ...args: Args): Result {
    return this.remember(this.keyOf(stage, args), () => stage(...args));
  }

  /** For a stage whose result goes into the world. */
  part<Args extends unknown[], Result extends object>(stage: Stage<Args, Result>, ...args: Args): Part<Result> {
    return this.remember(this.keyOf('part', stage, args), () => this.named(stage(...args)));
  }

  /** For a part whose last argument is its detail. The camera may well come back, so its other levels are kept too. */
  level<Args extends unknown[], Result extends object>(stage: Stage<Args, Result>, ...args: Args): Part<Result> {
    return this.levels(stage as Stage<unknown[], Result>, ...args.slice(0, -1))(args.at(-1));
  }

  /** The same for a build that may want several levels, or none. */
  levels<Args extends unknown[], Detail, Result extends object>(
    stage: Stage<[...Args, Detail], Result>,
    ...args: Args
  ): (detail: Detail) => Part<Result> {
    const family = this.keyOf('level', stage, args);
    this.families.add(family);
    return (detail) => this.remember(family + this.keyOf(detail), () => this.named(stage(...args, detail)), family);
  }

  /** The ids of the levels that this build has not asked for, and that are kept all the same. */
  spareIds(): string[] {
    return this.spareLevels().map(([, { result }]) => (result as Part).id);
  }

  /** Ends a build, and forgets all else that it did not ask for. */
  sweep(): void {
    this.kept = new Map([...this.used, ...this.spareLevels()]);
    this.used = new Map();
    this.families.clear();
  }

  private spareLevels(): [string, Entry][] {
    let room = SPARE_BYTES;
    return [...this.kept].filter(([key, { result, family }]) => {
      if (!family || !this.families.has(family) || this.used.has(key)) return false;
      room -= bytesIn(result);
      return room >= 0;
    });
  }

  private remember<Result>(key: string, make: () => Result, family?: string): Result {
    const entry = this.used.get(key) ?? this.kept.get(key) ?? { result: make(), family };
    this.used.set(key, entry);
    return entry.result as Result;
  }

  private keyOf(...call: unknown[]): string {
    return JSON.stringify(call, (_, value) => this.standIn(value));
  }

  private standIn(value: unknown): unknown {
    if (isPart(value)) return value.id;
    if (typeof value !== 'function' && !ArrayBuffer.isView(value)) return value;
    if (!this.identities.has(value)) this.identities.set(value, this.newId());
    return this.identities.get(value);
  }

  /** A spread would give each part a hidden class of its own, and the engine would compile again whatever reads it. */
  private named<Result extends object>(result: Result): Part<Result> {
    return Object.assign({}, result, { id: this.newId() });
  }

  private newId(): string {
    return `${this.prefix}-${this.count++}`;
  }
}

/** The stage for a part that only gathers others: it stays the same object while they do. */
export const gather = <T>(members: T): T => members;
