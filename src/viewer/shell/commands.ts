// Everything that a button or a key can do. index.html names these in `data-command`, and the shortcuts sheet lists them.
import { canWalk, resetCamera } from '../camera/navigation.ts';
import { chooseFiles } from '../dialog.ts';
import { canPlay, stopPlaying, togglePause, togglePlay } from '../playback.ts';
import { isComparing, type Play, type Settings, type Side } from '../settings.ts';
import { canUnquantise } from '../shown.ts';
import { chooseView } from '../stage/fit.ts';
import { flipBlink } from '../stage/stage.ts';
import type { State, Tab, ViewerStore } from '../state.ts';
import { openFiles } from '../tasks/attachments.ts';
import { edit, reseed } from '../work/edit.ts';
import { canRedo, canUndo, redo, undo } from '../work/history.ts';

export interface Command {
  label: string;
  /** As the shortcuts sheet shows them. Ctrl stands for ⌘ too. */
  keys?: string[];
  run(store: ViewerStore): unknown;
  /** Its button is hidden while it does not apply, and greyed while it is not enabled. */
  applies?(state: State): boolean;
  isEnabled?(state: State): boolean;
  isOn?(state: State): boolean;
  /** A double click, or a key that is held down, runs it only once. */
  isOnce?: boolean;
}

const hasWebGL2 = ({ webgl2 }: State) => webgl2 !== 'missing';
const canBePainted = ({ work }: State) => work.scene.subject !== 'landscape';

const view = (name: Settings['view'], label: string, key: string): Command => ({
  label,
  keys: [key],
  run: (store) => chooseView(store, name),
  isOn: (state) => (state.view === 'webgl2' && state.webgl2 !== 'usable' ? 'software' : state.view) === name,
});

const pairing = (label: string, key: string, sides: [Side, Side]): Command => ({
  label,
  keys: [key],
  run(store) {
    store.set({ sides });
    chooseView(store, isComparing(store.state) ? store.state.view : 'wipe');
  },
  isOn: (state) => isComparing(state) && JSON.stringify(state.sides) === JSON.stringify(sides),
});

const play = (name: Play, label: string, key: string): Command => ({
  label,
  keys: [key],
  run: (store) => togglePlay(store, name),
  applies: (state) => canPlay(state, name),
  isOn: ({ playback }) => playback?.play === name,
});

export const tab = (name: Tab, label: string, key?: string): Command => ({
  label,
  keys: key ? [key] : undefined,
  run: (store) => store.set({ tab: name }),
  isOn: (state) => state.tab === name,
});

const output = (job: 'saveScene' | 'savePicture' | 'copyLink', label: string, key: string): Command => ({
  label,
  keys: [key],
  run: async (store) => (await import('../tasks/export.ts'))[job](store),
  isOnce: true,
});

const tool = (name: State['tool'], label: string, key: string): Command => ({
  label,
  keys: [key],
  run: (store) => store.set({ tool: store.state.tool === name ? undefined : name, selected: undefined }),
  applies: ({ work }) => work.scene.subject === 'landscape',
  isOn: (state) => state.tool === name,
});

const onTree = (job: `${'turn' | 'reseed' | 'design' | 'delete'}Selected`, label: string): Command => ({
  label,
  run: async (store) => (await import('../planting/trees.ts'))[job](store),
  applies: ({ selected }) => selected !== undefined,
});

export const COMMANDS: Record<string, Record<string, Command>> = {
  Compare: {
    software: view('software', 'Software renderer', '1'),
    webgl2: { ...view('webgl2', 'WebGL2 renderer', '2'), isEnabled: hasWebGL2 },
    'side-by-side': view('side-by-side', 'Side by side', '3'),
    wipe: view('wipe', 'Wipe', '4'),
    blink: view('blink', 'Blink', '5'),
    difference: view('difference', 'Difference', '6'),
    renderers: {
      ...pairing('Software against WebGL2', '7', [{ renderer: 'software' }, { renderer: 'webgl2' }]),
      isEnabled: hasWebGL2,
    },
    algorithms: {
      ...pairing('Painter against Z-buffer', '8', [
        { renderer: 'software', visibility: 'painter' },
        { renderer: 'software', visibility: 'depth' },
      ]),
      isEnabled: canBePainted,
    },
    flip: { label: 'Blink to the other side', keys: ['B'], run: flipBlink, applies: ({ view }) => view === 'blink' },
    visibility: {
      label: 'Painter or Z-buffer',
      keys: ['V'],
      run: (store) => edit(store, ['visibility'], store.state.work.scene.visibility === 'depth' ? 'painter' : 'depth'),
      applies: canBePainted,
    },
    unquantised: {
      label: 'WebGL2 without the palette',
      keys: ['U'],
      run: (store) => store.set({ unquantised: !store.state.unquantised }),
      applies: canUnquantise,
      isOn: ({ unquantised }) => unquantised,
    },
  },
  Play: {
    turntable: play('turntable', 'Turntable', 'T'),
    growth: play('growth', 'Growth', 'R'),
    seasons: play('seasons', 'Seasons', 'Y'),
    wind: play('wind', 'Wind', 'K'),
    path: play('path', 'Camera path', 'C'),
    flyover: play('flyover', 'Fly-over up the main river', 'O'),
    years: play('years', 'The forest over the years', ','),
    day: play('day', 'A day and a night', ';'),
    cycle: {
      label: 'Colour cycling, which moves water, rain, snow and stars',
      keys: ['/'],
      run: (store) => store.set({ isCycling: !store.state.isCycling }),
      applies: ({ picture }) => picture?.cycles === true,
      isOn: ({ isCycling }) => isCycling,
    },
    paint: play('paint', 'Watch it paint', 'P'),
    pause: {
      label: 'Play or pause',
      keys: ['Space'],
      run: togglePause,
      applies: ({ playback }) => playback !== undefined,
      isOn: ({ isPlaying }) => isPlaying,
    },
    stop: { label: 'Stop', keys: ['Escape'], run: stopPlaying, applies: ({ playback }) => playback !== undefined },
  },
  Camera: {
    fly: {
      label: 'Free flight, in place of orbit',
      keys: ['F'],
      run: (store) => store.set({ travel: store.state.travel === 'fly' ? 'orbit' : 'fly' }),
      isOn: ({ travel }) => travel === 'fly',
    },
    walk: {
      label: 'Walk, at eye height',
      keys: ['Z'],
      run: async (store) =>
        store.state.travel === 'walk'
          ? store.set({ travel: 'orbit' })
          : (await import('../camera/standing.ts')).goAndStand(store),
      applies: canWalk,
      isOn: ({ travel }) => travel === 'walk',
    },
    keyframe: {
      label: 'Add this view to the camera path',
      keys: ['.'],
      run: async (store) => (await import('../camera/standing.ts')).addKeyframe(store),
      applies: canWalk,
      isOnce: true,
    },
    reset: { label: 'Reset the camera', keys: ['0'], run: resetCamera },
  },
  Planting: {
    plant: tool('plant', 'Plant and move trees', '9'),
    clear: tool('clear', 'Fell trees, and clear the forest', '['),
    thicken: tool('thicken', 'Thicken the forest', ']'),
    lake: tool('lake', 'Make a lake, or drain one', '\\'),
    turn: onTree('turnSelected', 'Turn the selected tree'),
    reseed: onTree('reseedSelected', 'Give it a new seed'),
    'design-tree': onTree('designSelected', 'Design it'),
    delete: { ...onTree('deleteSelected', 'Delete it'), keys: ['Delete', 'Backspace'] },
  },
  Scene: {
    seed: { label: 'New seed', keys: ['N'], run: reseed },
    undo: { label: 'Undo', keys: ['Ctrl+Z'], run: undo, isEnabled: canUndo },
    redo: { label: 'Redo', keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], run: redo, isEnabled: canRedo },
    open: { label: 'Open a file', keys: ['Ctrl+O'], run: async (store) => openFiles(store, await chooseFiles()) },
    save: output('saveScene', 'Save the scene', 'Ctrl+S'),
    png: output('savePicture', 'Save the picture as PNG', 'X'),
    link: output('copyLink', 'Copy a link to these pixels', 'L'),
  },
  Panels: {
    gallery: tab('gallery', 'Gallery', 'G'),
    design: tab('design', 'Design', 'H'),
    text: tab('text', 'The scene as text', 'M'),
    inspect: tab('inspect', 'Inspect', 'I'),
    files: tab('files', 'Files', 'J'),
  },
};
