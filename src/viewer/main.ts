// The viewer. Every part reads one store and writes to it; none knows another.
import { mountNavigation } from './camera/navigation.ts';
import { Scheduler } from './drawing/scheduler.ts';
import { mountFocus } from './focus.ts';
import { Address } from './persistence/address.ts';
import { mountPlayback } from './playback.ts';
import { scriptOf } from './script.ts';
import { settingsSchema } from './settings.ts';
import { mountCommands } from './shell/buttons.ts';
import { mountDropping } from './shell/dropping.ts';
import { mountMessages } from './shell/messages.ts';
import { firstTab, mountTabs } from './shell/tabs.ts';
import { measureRoom, mountFit } from './stage/fit.ts';
import { mountStage } from './stage/stage.ts';
import { attempt, initialState, type State } from './state.ts';
import { Store } from './store.ts';
import { newProject, presetWork } from './work/work.ts';

const store = new Store(initialState(newProject(presetWork()), settingsSchema.parse({}), measureRoom(), firstTab()));
const scheduler = new Scheduler(store);
const address = new Address(store);

async function start(): Promise<void> {
  mountMessages(store);
  mountFocus();
  mountTabs(store);
  mountFit(store);
  mountStage(store);
  mountPlayback(store);
  mountNavigation(store);
  mountCommands(store);
  mountDropping(store);
  // `ramure view` marks the page that it serves.
  const isLive = 'live' in document.documentElement.dataset;
  await address.open({ isLive });
  // Text that was being typed is the first thing that its author looks for.
  if (store.state.draft) store.set({ tab: 'text' });
  if (isLive) await attempt(store, async () => (await import('./live.ts')).followFile(store));
  scheduler.start();
  address.start();
  // Storage waits for the first picture, unless there is work to keep before that comes.
  mountWhen(
    (state) => isDrawn(state) || state.isModified,
    async () => (await import('./persistence/autosave.ts')).mountAutosave(store),
  );
  mountWhen(isDrawn, async () => (await import('./stage/legend.ts')).mountLegend(store));
  mountWhen(isDrawn, async () => (await import('./stage/hour.ts')).mountHour(store));
  mountWhen(
    ({ picture }) => picture?.cycles === true,
    async () => (await import('./stage/cycling.ts')).mountCycling(store),
  );
  mountWhen(
    ({ picture }) => picture?.scene.subject === 'landscape',
    async () => (await import('./planting/tools.ts')).mountTools(store),
  );
}

const isDrawn = ({ picture }: State): boolean => picture !== undefined;

/** For a part that the first picture need not wait for. A task of its own lets the picture reach the screen first. */
function mountWhen(isWanted: (state: State) => boolean, mount: () => Promise<void>): void {
  store.once(isWanted, () => setTimeout(() => attempt(store, mount)));
}

window.ramure = scriptOf(store, scheduler, start());
