/** What one side of a row measured. */
export interface Measure {
  /** The median, in the row's unit: milliseconds unless it says otherwise. */
  value: number;
  /** The least and the greatest run. */
  range?: [number, number];
  /** What was made, so that the two sides can be weighed: a count of triangles, say. */
  note?: string;
  /** Of the output of a fixed run, taken outside the timing. It changes only when the output does. */
  checksum?: string;
}

type Output = ArrayBufferView | undefined;

export interface Effort {
  warmUps?: number;
  runs?: number;
}

/** Times `work`, which gets the number of the run so that no two runs need be alike, and returns its output. */
export async function time(
  work: (run: number) => Output | Promise<Output>,
  { warmUps = 2, runs = 5 }: Effort = {},
): Promise<Measure> {
  const times: number[] = [];
  let output: Output;
  for (let run = 0; run < warmUps + runs; run++) {
    const start = performance.now();
    output = await work(run);
    if (run >= warmUps) times.push(performance.now() - start);
  }
  times.sort((a, b) => a - b);
  return {
    value: times[times.length >> 1],
    range: [times[0], times[times.length - 1]],
    checksum: output && checksum(output),
  };
}

/** Keeps the result of a measurement or a set-up that several rows share. */
export function once<T>(make: () => T): () => T {
  let made: [T] | undefined;
  return () => {
    made ??= [make()];
    return made[0];
  };
}

export const counted = (count: number, what: string): string => `${Math.round(count).toLocaleString('en')} ${what}`;

/** FNV-1a. */
function checksum({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  let sum = 0x811c9dc5;
  for (const byte of new Uint8Array(buffer, byteOffset, byteLength)) sum = Math.imul(sum ^ byte, 0x01000193);
  return (sum >>> 0).toString(16).padStart(8, '0');
}
