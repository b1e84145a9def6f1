import { proxy } from 'comlink';
import { InputError } from '../../core/input-error.ts';
import { chooseFiles, showDialog } from '../dialog.ts';
import { h } from '../dom.ts';
import type { Files } from '../work/work.ts';
import { bareName } from './names.ts';
import type { FindFile } from './reading.ts';

/** Finds files among those at hand, and asks for the rest if it may. `found` lists them as they were asked for. */
export function finderOf(files: Files, mayAsk = true): { find: FindFile; found: Map<string, Blob> } {
  const atHand = new Map([...[...files].map(([name, file]) => [bareName(name), file] as const), ...files]);
  const found = new Map<string, Blob>();

  async function ask(name: string): Promise<Blob> {
    if (!mayAsk) throw missing(name);
    const given = await askFor(name);
    for (const file of given) atHand.set(bareName(file.name), file);
    return atHand.get(bareName(name)) ?? given[0];
  }

  async function find(name: string): Promise<Blob> {
    const file = found.get(name) ?? atHand.get(name) ?? atHand.get(bareName(name)) ?? (await ask(name));
    found.set(name, file);
    return file;
  }
  return { find: proxy(find), found };
}

const missing = (name: string) => new InputError(`The scene was not opened: it needs the file ${name}.`);

function askFor(name: string): Promise<File[]> {
  return new Promise((resolve, reject) => {
    const give = (files: File[]) => {
      if (files.length === 0) return;
      resolve(files);
      dialog.close();
    };
    const dialog = showDialog(
      'The scene needs a file',
      h('p', {}, 'Choose ', h('b', {}, name), ', or drop it here. It stays on this computer.'),
      h(
        'footer',
        {},
        h('button', { class: 'primary', autofocus: true, click: () => chooseFiles().then(give) }, 'Choose the file…'),
      ),
    );
    dialog.addEventListener('drop', (event) => {
      event.preventDefault();
      give([...(event.dataTransfer?.files ?? [])]);
    });
    dialog.addEventListener('close', () => reject(missing(name)));
  });
}
