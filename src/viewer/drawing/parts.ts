/** Remembers what another thread holds, so that only the parts that have changed are sent to it. */
export class PartSender<Whole extends object> {
  private sent: Partial<Whole> = {};

  /** A part that has gone is listed as undefined. */
  changesIn(whole: Whole): Partial<Whole> {
    const { sent } = this;
    const names = Object.keys({ ...sent, ...whole }) as (keyof Whole)[];
    this.sent = whole;
    const changed = names.filter((name) => sent[name] !== whole[name]);
    return Object.fromEntries(changed.map((name) => [name, whole[name]])) as Partial<Whole>;
  }
}

/** The other end. Unchanged parts stay the same objects, and so does an unchanged whole: renderers cache by identity. */
export class PartReceiver<Whole extends object> {
  private whole = {} as Whole;

  with(changes: Partial<Whole>): Whole {
    if (Object.keys(changes).length > 0) this.whole = { ...this.whole, ...changes };
    return this.whole;
  }
}
