import { InputError } from '../../params/input-error.ts';
import { h } from '../dom.ts';
import { chooseFiles, showDialog } from '../shell/dialog.ts';
import type { Files } from '../work/files.ts';
import type { FindFile } from './errands.worker.ts';

/** Finds files among those at hand, and asks for the rest. A browser knows no folders, so a bare name will do. */
export function finderOf(files: Files): FindFile {
  const found = new Map([...files].flatMap(([name, file]) => [[bare(name), file] as const, [name, file] as const]));
  return async (name) => {
    const known = found.get(name) ?? found.get(bare(name));
    if (known) return known;
    const given = await askFor(name);
    for (const file of given) found.set(bare(file.name), file);
    found.set(name, found.get(bare(name)) ?? given[0]);
    return found.get(name) as Blob;
  };
}

/** macOS spells accents in file names as two characters. */
const bare = (name: string): string =>
  name
    .replace(/.*[/\\]/, '')
    .normalize()
    .toLowerCase();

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
    dialog.addEventListener('close', () =>
      reject(new InputError(`The scene was not opened: it needs the file ${name}.`)),
    );
  });
}
