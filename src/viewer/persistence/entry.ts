// The state of the present entry of the browser's history.
import type { Size } from '../layout.ts';

const BACKUP_KEY = 'ramure-entry';

export interface Entry {
  /** Of the stored project. */
  id?: string;
  depth?: number;
  /** The address is newer than the stored project. */
  isRecordStale?: boolean;
  pinned?: Size;
}

let backedUp: string | undefined;

export const presentEntry = (): Entry => history.state ?? {};

export function changeEntry(changes: Entry): void {
  const entry = { ...presentEntry(), ...changes };
  const text = JSON.stringify(entry);
  if (text !== JSON.stringify(history.state)) history.replaceState(entry, '');
  if (text !== backedUp) withBackup((backup) => backup.setItem(BACKUP_KEY, text));
  backedUp = text;
}

/** Chromium drops the state if the address changes while a reload is on its way, as it does just after an edit. */
export function recoverEntry(): void {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (history.state || navigation?.type !== 'reload') return;
  withBackup((backup) => history.replaceState(JSON.parse(backup.getItem(BACKUP_KEY) ?? 'null'), ''));
}

function withBackup(job: (backup: Storage) => void): void {
  try {
    job(sessionStorage);
  } catch {
    // Storage is denied, so there is no stored project for the entry to name either.
  }
}
