export interface Preset {
  name: string;
  kind: 'species' | 'landscape' | 'figure';
  description: string;
  /** As its file has it: it may extend another preset. */
  scene: Record<string, unknown>;
}

const files = import.meta.glob<Preset['scene']>('./presets/*/*.json', { eager: true, import: 'default' });
const FOLDERS = { species: 'species', landscapes: 'landscape', figures: 'figure' } as const;

/** Species, then landscapes, then figures. */
export const presets: readonly Preset[] = Object.entries(FOLDERS).flatMap(([folder, kind]) =>
  Object.entries(files)
    .filter(([path]) => path.includes(`/${folder}/`))
    .map(([path, scene]) => ({
      name: path.slice(path.lastIndexOf('/') + 1, -'.json'.length),
      kind,
      description: String(scene.description),
      scene,
    })),
);
