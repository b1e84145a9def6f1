// Ties the commands to their buttons and their keys.
import { isTyping } from '../dom.ts';
import { attempt, type State, type ViewerStore } from '../state.ts';
import { COMMANDS, type Command } from './commands.ts';

const help: Command = {
  label: 'Keys and gestures',
  keys: ['?'],
  run: async () => (await import('./shortcuts.ts')).showShortcuts(),
};

const commands: Record<string, Command> = Object.assign({ help }, ...Object.values(COMMANDS));

export function mountCommands(store: ViewerStore): void {
  for (const button of document.querySelectorAll<HTMLButtonElement>('[data-command]')) bindButton(store, button);
  // In the capturing phase, because lil-gui stops the keys that reach its controls.
  addEventListener('keydown', (event) => onKey(store, event), { capture: true });
}

/** Makes a button run the command that its `data-command` names, and show that command's state. */
export function bindButton(store: ViewerStore, button: HTMLButtonElement): HTMLButtonElement {
  const command = commands[button.dataset.command as string];
  button.title = command.keys ? `${command.label} (${command.keys[0]})` : command.label;
  if (!button.textContent?.trim()) button.ariaLabel = command.label;
  button.addEventListener('click', () => run(store, command));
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
  const pressesButton =
    name === 'Space' &&
    event.target instanceof Element &&
    event.target.matches('button:focus-visible:not(#plays *), [type=checkbox]');
  const isForField = isTyping(event) && name !== 'Ctrl+S' && name !== 'Ctrl+O';
  if (!command || pressesButton || isForField || event.altKey) return;
  if (command.applies?.(store.state) === false || command.isEnabled?.(store.state) === false) return;
  event.preventDefault();
  // A switch that is held down does not flicker.
  if (!(event.repeat && command.isOn)) run(store, command);
}

/** Digits go by their place, since some layouts need Shift to type them. */
function nameOf({ key, code, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const name = /^Digit(\d)$/.exec(code)?.[1] ?? (key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key);
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? 'Shift+' : ''}${name}` : name;
}

const run = (store: ViewerStore, command: Command) => attempt(store, () => command.run(store));
