// Ties the commands to their buttons and their keys.
import { ZOOMS } from '../camera/keys.ts';
import { isForControl, takeKey } from '../focus.ts';
import { attempt, type State, type ViewerStore } from '../state.ts';
import { COMMANDS, type Command, tab } from './commands.ts';

const help: Command = {
  label: 'Keys and gestures',
  keys: ['?'],
  run: async () => (await import('./shortcuts.ts')).showShortcuts(),
};

const commands: Record<string, Command> = Object.assign(
  { help, view: tab('view', 'Views and motions') },
  ...Object.values(COMMANDS),
);

export function mountCommands(store: ViewerStore): void {
  for (const button of document.querySelectorAll<HTMLButtonElement>('[data-command]')) bindButton(store, button);
  addEventListener('keydown', (event) => onKey(store, event));
}

/** Makes a button run the command that its `data-command` names, and show that command's state. */
export function bindButton(store: ViewerStore, button: HTMLButtonElement): HTMLButtonElement {
  const command = commands[button.dataset.command as string];
  button.title = command.keys ? `${command.label} (${command.keys[0]})` : command.label;
  if (!button.textContent?.trim()) button.ariaLabel = command.label;
  button.addEventListener('click', ({ detail }) => (detail > 1 && command.isOnce) || run(store, command));
  const look = (state: State) => [command.applies?.(state), command.isEnabled?.(state), command.isOn?.(state)];
  store.watch(look, (state) => {
    const [applies = true, isEnabled = true, isOn] = look(state);
    button.hidden = !applies;
    button.disabled = !isEnabled;
    if (isOn !== undefined) button.ariaPressed = String(isOn);
  });
  return button;
}

function onKey(store: ViewerStore, event: KeyboardEvent): void {
  const name = nameOf(event);
  const command = Object.values(commands).find(({ keys }) => keys?.includes(name));
  if (!command || event.altKey || isForControl(event)) return;
  if (command.applies?.(store.state) === false || command.isEnabled?.(store.state) === false) return;
  takeKey(event);
  // A switch that is held down does not flicker.
  if (!(event.repeat && (command.isOn || command.isOnce))) run(store, command);
}

/** Digits go by their place, since some layouts need Shift to type them, unless that place has a sign that zooms. */
function nameOf({ key, code, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const digit = key in ZOOMS ? undefined : /^Digit(\d)$/.exec(code)?.[1];
  const name = digit ?? (key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key);
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? 'Shift+' : ''}${name}` : name;
}

const run = (store: ViewerStore, command: Command) => attempt(store, () => command.run(store));
