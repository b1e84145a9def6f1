import FlatQueue from 'flatqueue';

export interface Cluster {
  members: number[];
  mean: number[];
}

/**
 * Groups points, which have any one number of coordinates, into at most `count` compact clusters. The cluster that is
 * most spread out is cut in two at its mean, again and again.
 */
export function clustersOf(points: ArrayLike<number>[], count: number): Cluster[] {
  const queue = new FlatQueue<Cluster & { axis: number }>();
  const whole: Cluster[] = [];
  const add = (members: number[]) => {
    const sumOf = (term: (point: ArrayLike<number>) => number) =>
      members.reduce((sum, at) => sum + term(points[at]), 0);
    const mean = Array.from(points[0], (_, axis) => sumOf((point) => point[axis]) / members.length);
    const spreads = mean.map((middle, axis) => sumOf((point) => (point[axis] - middle) * (point[axis] - middle)));
    const widest = Math.max(...spreads);
    if (widest < 1e-12) whole.push({ members, mean });
    else queue.push({ members, mean, axis: spreads.indexOf(widest) }, -widest);
  };
  if (points.length > 0 && count > 0) add([...points.keys()]);
  for (let next = queue.pop(); next; next = queue.pop()) {
    const { members, mean, axis } = next;
    if (whole.length + queue.length + 1 >= count) {
      whole.push(next);
      continue;
    }
    add(members.filter((at) => points[at][axis] < mean[axis]));
    add(members.filter((at) => points[at][axis] >= mean[axis]));
  }
  return whole;
}

/** The member that is nearest to a cluster's mean. */
export function typicalOf(points: ArrayLike<number>[], { members, mean }: Cluster): number {
  const gapOf = (at: number) => mean.reduce((sum, middle, axis) => sum + Math.abs(points[at][axis] - middle), 0);
  return members.reduce((best, at) => (gapOf(at) < gapOf(best) ? at : best));
}
