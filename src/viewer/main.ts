// The viewer. Every part reads one store and writes to it; none knows another.
import { mountNavigation } from './camera/navigation.ts';
import { Pipeline } from './drawing/pipeline.ts';
import { mountPlayback } from './playback.ts';
import { scriptOf } from './script.ts';
import { settingsSchema } from './settings.ts';
import { mountCommands } from './shell/buttons.ts';
import { mountDropping } from './shell/dropping.ts';
import { mountMessages } from './shell/messages.ts';
import { mountTabs } from './shell/tabs.ts';
import { mountCaptions } from './stage/captions.ts';
import { fittedSize, mountFit } from './stage/fit.ts';
import { mountStage } from './stage/stage.ts';
import { mountTimeline } from './stage/timeline.ts';
import { initialState } from './state.ts';
import { Store } from './store.ts';
import { followInAddress, openAddress } from './work/address.ts';
import { presetWork } from './work/work.ts';

const settings = settingsSchema.parse({});
const store = new Store(initialState(presetWork(), { ...settings, fitted: fittedSize(settings) }));
const pipeline = new Pipeline(store);

async function start(): Promise<void> {
  mountMessages(store);
  await openAddress(store);
  store.set({ past: [] });
  pipeline.start();
  mountStage(store);
  mountFit(store);
  mountCaptions(store);
  mountTimeline(store);
  mountPlayback(store);
  mountNavigation(store);
  mountCommands(store);
  mountDropping(store);
  mountTabs(store);
  followInAddress(store);
}

window.ramure = scriptOf(store, pipeline, start());
