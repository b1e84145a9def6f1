import type { ViewerStore } from '../state.ts';
import { attachmentsOf } from '../tasks/attachments.ts';
import { type Attachments, type Files, type Project, type Step, type Work, worksOf } from '../work/work.ts';
import { claim } from './lock.ts';
import { projectIn } from './record.ts';
import { takeDown } from './shelf.ts';

/** A project from the shelf, with its files read again. One that the present scene needs and lacks is asked for. */
export async function restoredProject(
  store: ViewerStore,
  id: string,
  { isRecordStale = false, mayAsk = true } = {},
): Promise<Project | undefined> {
  const shelved = await takeDown(id, isRecordStale);
  if (!shelved) return undefined;
  const project = projectIn(shelved.record, shelved.contents);
  const { work, past, future } = project;
  const present = await attachmentsOf(store, work.scene, work.files, { mayAsk });

  // Steps share their files until one names others, so each set is read once.
  const read = new Map<Files, Attachments | undefined>([[work.files, present]]);
  for (const { scene, files } of worksOf(project)) {
    if (read.has(files)) continue;
    const atHand = new Map([...present.files, ...files]);
    read.set(files, await attachmentsOf(store, scene, atHand, { mayAsk: false }).catch(() => undefined));
  }
  const attached = (each: Work): Work => ({ ...each, ...read.get(each.files) });
  const steps = (list: Step[]) => list.map((step) => ({ ...step, work: attached(step.work) }));
  return {
    ...project,
    work: attached(work),
    past: steps(past),
    future: steps(future),
    isModified: present.files.size > work.files.size,
    isBorrowed: !(await claim(id)),
    unstored: shelved.unstored,
  };
}
