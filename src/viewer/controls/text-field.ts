import { h } from '../dom.ts';

/**
 * A field that hands over what was typed when it is complete: on Enter, or when the focus leaves. Escape takes it back.
 * Its `defaultValue` is always the value that it stands for.
 */
export function textField(label: string, read: () => string, take: (text: string) => void) {
  let isEdited = false;
  const refresh = () => {
    if (isEdited) return;
    element.defaultValue = read();
    // Setting the same text again would move the cursor.
    if (element.value !== element.defaultValue) element.value = element.defaultValue;
  };
  const finish = () => {
    if (!isEdited && element.value === element.defaultValue) return;
    isEdited = false;
    take(element.value);
    refresh();
  };
  const element: HTMLInputElement = h('input', {
    type: 'text',
    'aria-label': label,
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
    input: () => (isEdited = true),
    change: finish,
    blur: finish,
    keydown(event: KeyboardEvent) {
      if (event.key !== 'Enter' && event.key !== 'Escape') return;
      if (event.key === 'Escape') {
        isEdited = false;
        refresh();
      }
      finish();
      element.blur();
    },
  });
  return { element, refresh, finish };
}
