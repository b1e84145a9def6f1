// vite's own list of licences leaves out what only workers bundle, since each worker is a build of its own.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin, Rolldown } from 'vite';

/** Plugins for the workers' builds and for the page's, which ends last and writes one list for all. */
export function licences(fileName: string): { worker: Plugin; page: Plugin } {
  const folders = new Set<string>();
  const collect = (bundle: Rolldown.OutputBundle) => {
    for (const id of Object.values(bundle).flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))) {
      const folder = /^[^\0]*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id.replaceAll('\\', '/'))?.[0];
      if (folder) folders.add(folder);
    }
  };
  return {
    worker: { name: 'licences', generateBundle: (_, bundle) => collect(bundle) },
    page: {
      name: 'licences',
      generateBundle(_, bundle) {
        collect(bundle);
        const source = ['# Licences of the bundled libraries', ...[...folders].map(noticeOf).sort()].join('\n\n');
        this.emitFile({ type: 'asset', fileName, source });
      },
    },
  };
}

function noticeOf(folder: string): string {
  const read = (name: string) => readFileSync(join(folder, name), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  return [`## ${name} ${version} (${license})`, ...texts.map(read)].join('\n\n');
}
