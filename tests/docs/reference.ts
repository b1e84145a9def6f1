// Writes docs/scene-format.md from the JSON Schema.

const INTRODUCTION = `# Scene format

<!-- Made by \`npm run reference\` from the schema and tests/docs/reference.ts. -->

A scene is a JSON file, in which comments and trailing commas are allowed. Every key is optional.

\`\`\`jsonc
{
  "$schema": "./node_modules/ramure/dist/scene.schema.json", // completion and checks in your editor
  "extends": "oak",
  "seed": 7,
  "tree": { "foliage": { "season": 0.7 } },
  "sun": { "azimuth": 120, "elevation": 20 },
  "display": { "width": 640, "height": 480 },
}
\`\`\`

- \`extends\` names a preset (see \`ramure presets\`) or another scene file. The other keys override it, deeply. A list
  replaces a list whole, and \`null\` restores the default given below.
- Files are named from the scene file's own folder.
- Lengths are in metres and angles in degrees. Y is up, and north is −Z.
- An unknown key or a value out of range is an error that names the line. A setting that the scene does not read, such
  as a \`forest\` beside a lone tree, gets a warning.
- \`ramure export oak -o oak.json\` writes out all of a preset's settings, and \`ramure schema\` prints the JSON Schema.
- § numbers are sections of Janey's thesis.
`;

export const referencePage = (schema): string => [INTRODUCTION, ...sections(schema, '')].join('\n');

/** The table of one group of keys, then those of the groups inside it. */
function sections(group, path: string): string[] {
  const inner: string[] = [];
  const rows = Object.entries(group.properties).map(([key, field]) => {
    const name = path ? `${path}.${key}` : key;
    const members = field.properties ? field : field.items?.properties && field.items;
    const heading = members === field ? name : `${name}[]`;
    if (members) inner.push(...sections(members, heading));
    const link = `[${members === field ? 'group' : 'list'}](#${name.toLowerCase().replace(/\W/g, '')})`;
    const initial = group.required?.includes(key) ? 'required' : defaultOf(field);
    return `| \`${key}\` | ${members ? link : valuesOf(field)} | ${initial} | ${field.description?.replace(/\.$/, '') ?? ''} |`;
  });
  const head = [`## ${path || 'Top level'}`, '', '| Key | Values | Default | Meaning |', '| --- | --- | --- | --- |'];
  return [[...head, ...rows, ''].join('\n'), ...inner];
}

const TREE_KEYS = 'keys of [tree](#tree)';

const figure = (value: number) => value.toLocaleString('en', { maximumFractionDigits: 6 }).replace('-', '−');

function valuesOf(field): string {
  const { type, minimum, maximum, items, minItems = 0, maxItems } = field;
  if (field.enum || field.const) return (field.enum ?? [field.const]).map((word) => `\`${word}\``).join(', ');
  if (type === 'boolean') return '`true`, `false`';
  if (type === 'number') return `${figure(minimum)} to ${figure(maximum)}`;
  if (type === 'integer') return `whole, ${figure(minimum)} ${maximum > 2 ** 32 ? 'up' : `to ${figure(maximum)}`}`;
  if (Array.isArray(items)) return `${items.length} numbers`;
  if (type === 'array') return `list${maxItems ? ` of ${minItems} to ${figure(maxItems)}` : ''}: ${valuesOf(items)}`;
  const named = field.additionalProperties;
  if (named?.type) return `by name: ${named.properties ? TREE_KEYS : valuesOf(named)}`;
  if (named) return TREE_KEYS;
  return field.pattern?.startsWith('^#') ? '`#rrggbb`' : 'text';
}

function defaultOf(field): string {
  if (field.default === undefined || field.properties) return '';
  const text = JSON.stringify(field.default);
  return text.length > 40 ? `${field.default.length} entries` : `\`${text}\``;
}
