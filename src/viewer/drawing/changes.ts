/** Remembers what another thread holds, so that only the fields that have changed are sent to it. */
export class ChangeSender<Whole extends object> {
  private sent: Partial<Whole> = {};

  /** A field that has gone is listed as undefined. */
  changesIn(whole: Whole): Partial<Whole> {
    const { sent } = this;
    const names = Object.keys({ ...sent, ...whole }) as (keyof Whole)[];
    this.sent = whole;
    const changed = names.filter((name) => sent[name] !== whole[name]);
    return Object.fromEntries(changed.map((name) => [name, whole[name]])) as Partial<Whole>;
  }
}

/** The other end. Unchanged fields stay the same objects, which is how the builder knows them. */
export class ChangeReceiver<Whole extends object> {
  private whole = {} as Whole;

  with(changes: Partial<Whole>): Whole {
    if (Object.keys(changes).length > 0) this.whole = { ...this.whole, ...changes };
    return this.whole;
  }
}
