// Who gets a key: the control that has the focus, or the viewer's shortcuts.

const TEXT_FIELD = 'input:not([type=range], [type=checkbox], [type=color]), [contenteditable]';
const ARROW = /^(Arrow|Page|Home|End)/;

/** A control keeps the focus after a click, but the user who clicked does not expect it to keep the keyboard. */
let isFocusFromPointer = false;

export function mountFocus(): void {
  addEventListener('pointerdown', () => (isFocusFromPointer = true), { capture: true });
  addEventListener('keydown', ({ key }) => (isFocusFromPointer &&= key !== 'Tab'), { capture: true });
}

/** Whether the focused control has its own use for a key. */
export function isForControl({ target, key, ctrlKey, metaKey, defaultPrevented }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (defaultPrevented || target.closest('dialog')) return true;
  if (target.matches(TEXT_FIELD)) {
    if (!ctrlKey && !metaKey) return true;
    // A field with nothing typed in it has nothing of its own to undo.
    const isEdited = !(target instanceof HTMLInputElement) || target.value !== target.defaultValue;
    return isEdited && !/^[os]$/i.test(key);
  }
  if (target.matches('[type=range]')) return ARROW.test(key);
  if (isFocusFromPointer || ctrlKey || metaKey) return false;
  // Space pauses what a play button has started, rather than press it again.
  return target.matches('select') || (key === ' ' && target.matches('input, button:not(#plays *)'));
}

/** Keeps a key that the viewer has used from reaching a control. */
export function takeKey(event: KeyboardEvent): void {
  event.preventDefault();
  // Some browsers press a button when Space is released, or step a menu, whatever became of the key's event.
  if (isFocusFromPointer && event.target instanceof HTMLElement && event.target.matches('button, select')) {
    event.target.blur();
  }
}
