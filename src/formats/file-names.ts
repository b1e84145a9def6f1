// The names by which a scene refers to its files: the values of its `file` keys, at any depth, and an `extends` that
// names no preset.

const namesFile = (key: string, value: string): boolean =>
  key === 'file' ? value !== '' : key === 'extends' && /[./\\]/.test(value);

/** A copy of a scene, checked or not, in which every file has a new name. */
export function withFilesRenamed<T>(value: T, rename: (name: string) => string): T {
  if (Array.isArray(value)) return value.map((item) => withFilesRenamed(item, rename)) as T;
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([key, part]) => [
    key,
    typeof part === 'string' && namesFile(key, part) ? rename(part) : withFilesRenamed(part, rename),
  ]);
  return Object.fromEntries(entries);
}

export function filesNamedIn(scene: unknown): string[] {
  const names = new Set<string>();
  withFilesRenamed(scene, (name) => {
    names.add(name);
    return name;
  });
  return [...names];
}

const isAbsolute = (name: string): boolean => /^([a-z]+:)?[/\\]/i.test(name);

/** Whether a name may lead out of the folder that it starts from. */
export const leadsOutside = (name: string): boolean => isAbsolute(name) || name.split(/[/\\]/).includes('..');

/** The name of the file that `holder` calls `name`: relative names start from the holder's own folder. */
export function beside(holder: string, name: string): string {
  if (isAbsolute(name)) return name;
  const steps = holder.split(/[/\\]/).slice(0, -1);
  for (const step of name.split(/[/\\]/)) {
    if (step === '..' && !['', '.', '..'].includes(steps.at(-1) ?? '')) steps.pop();
    else if (step !== '.') steps.push(step);
  }
  return steps.join('/');
}

/**
 * Bare names for the files that lie outside a scene's folder, whose paths would tell of their owner's folders.
 * A name that is `reserved`, or that another file has, is numbered.
 */
export function publicNames(scene: unknown, reserved: string[] = []): Map<string, string> {
  const paths = filesNamedIn(scene);
  const taken = new Set([...reserved, ...paths].map((name) => name.toLowerCase()));
  const names = new Map<string, string>();
  for (const path of paths.filter(leadsOutside)) {
    const bare = path.replace(/.*[/\\]/s, '');
    let name = bare;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = bare.replace(/(\.[^.]*)?$/, `-${copy}$1`);
    taken.add(name.toLowerCase());
    names.set(path, name);
  }
  return names;
}

/** A scene as a picture or a link holds it, since those are made to be passed on. `$schema` is a path too. */
export function withPublicNames<T extends object>(scene: T): T {
  const names = publicNames(scene);
  const { $schema: _, ...settings } = scene as Record<string, unknown>;
  return withFilesRenamed(settings as T, (path) => names.get(path) ?? path);
}
