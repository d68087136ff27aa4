import { parseDocument } from 'yaml';
import { badRequest } from './errors';
import { unixLines } from './form';
import { type Call, collection, revisionDate, type Routes, withUri } from './routing';
import type { Json, Script } from './types';

const METADATA = /^#\s*-+ Start MAAS 1\.0 script metadata -+\n([^]*?)^#\s*-+ End MAAS 1\.0 script metadata/m;

/** Fields that a reply gives as a number and a label; each choice is its name, number and label. */
const CHOICES: Record<string, [string, number, string][]> = {
  type: [
    ['commissioning', 0, 'Commissioning script'],
    ['testing', 2, 'Testing script'],
    ['release', 3, 'Release script'],
  ],
  hardware_type: [
    ['node', 0, 'Node'],
    ['cpu', 1, 'CPU'],
    ['memory', 2, 'Memory'],
    ['storage', 3, 'Storage'],
    ['network', 4, 'Network'],
    ['gpu', 5, 'GPU'],
  ],
  parallel: [
    ['disabled', 0, 'Disabled'],
    ['instance', 1, 'Run along other instances of this script'],
    ['any', 2, 'Run along any other script'],
  ],
};

const DEFAULTS: Json = {
  title: '',
  description: '',
  tags: [],
  for_hardware: [],
  packages: {},
  parameters: {},
  results: {},
  timeout: '0:00:00',
  apply_configured_networking: false,
  destructive: false,
  may_reboot: false,
  recommission: false,
  type: 2,
  hardware_type: 0,
  parallel: 0,
};

function readMetadata(text: string): Json {
  const document = parseDocument(METADATA.exec(text)?.[1].replace(/^#/gm, '') ?? '');
  if (document.errors.length > 0)
    throw badRequest({ script: [`Invalid YAML: ${document.errors[0].message}`] });
  return { ...(document.toJS() as Json | null) };
}

function duration(value: unknown): string {
  const seconds = String(value)
    .split(':')
    .reduce((total, part) => total * 60 + Number(part), 0);
  const pad = (part: number): string => String(Math.floor(part) % 60).padStart(2, '0');
  return `${Math.floor(seconds / 3600)}:${pad(seconds / 60)}:${pad(seconds)}`;
}

/** Turns a form's text into the type of the field's default. */
function coerce(value: unknown, like: unknown): unknown {
  if (typeof value !== 'string') return value;
  if (Array.isArray(like) && !value.startsWith('[')) return value.split(/[\s,]+/).filter(Boolean);
  if (typeof like === 'object') return parseDocument(value).toJS();
  return typeof like === 'boolean' ? value.toLowerCase() === 'true' : value;
}

function saveScript({ store, form }: Call, existing?: Script): Script {
  const text = form.has('script') ? unixLines(form.raw('script') ?? '') : undefined;
  if (!existing && !text) form.missing('script');
  if (text && !text.startsWith('#!')) form.fail('script', 'Must start with shebang.');
  if (text && existing?.default) form.fail('script', 'Not allowed to change on default scripts.');
  const embedded = readMetadata(text ?? '');
  for (const key of ['name', 'title', 'description']) {
    if (key in embedded && form.has(key) && form.raw(key) !== embedded[key])
      form.fail(key, 'May not override values defined in embedded YAML.');
  }
  const given: Json = {
    ...embedded,
    ...Object.fromEntries(form.keys().map((key) => [key, form.text(key)])),
  };
  given.type ??= given.script_type;

  const before: Json = { ...DEFAULTS, ...existing };
  const values = Object.fromEntries(
    Object.keys(DEFAULTS).map((key) => [key, coerce(given[key] ?? before[key], DEFAULTS[key])]),
  );
  values.timeout = duration(values.timeout);
  for (const [key, choices] of Object.entries(CHOICES)) {
    const wanted = String(values[key]).toLowerCase();
    const choice = choices.find(([name, number]) => name.startsWith(wanted) || String(number) === wanted);
    if (choice) [, values[key], values[`${key}_name`]] = choice;
    else form.fail(key, `${key} must be one of ${choices.map(([name]) => name).join(', ')}`);
  }
  const name = String(given.name ?? existing?.name ?? '');
  if (!name) form.missing('name');
  if (store.scripts.all().some((other) => other !== existing && other.name === name)) {
    form.fail('name', 'Script with this Name already exists.');
  }
  form.check();

  const data = text && Buffer.from(text).toString('base64');
  const history = [...(existing?.history ?? [])];
  if (data && data !== history[0]?.data) {
    history.unshift({
      id: store.ids.revision.next(),
      comment: form.nullable('comment'),
      created: revisionDate(),
      data,
    });
  }
  const implied = [
    String(values.hardware_type_name).toLowerCase(),
    ...(values.destructive ? ['destructive'] : []),
  ];
  const tags = [...new Set([...(values.tags as string[]), ...implied])];
  return store.scripts.save(
    { ...values, name, tags, history, default: existing?.default ?? false },
    existing,
  );
}

function renderScript(script: Script, { query }: Call): Json {
  const history = script.history.map(({ data = '', ...revision }) =>
    query.flag('include_script') ? { ...revision, data } : revision,
  );
  return withUri({ ...script, history }, `scripts/${script.name}`);
}

export const scriptRoutes: Routes = collection<Script>('scripts/', 'scripts/{name}', {
  list: ({ store }) => store.scripts.all(),
  find: ({ store, params }) => store.scripts.get(params[0]),
  render: renderScript,
  save: saveScript,
  remove(script, { store }) {
    if (script.default) throw badRequest('Unable to delete default script');
    store.scripts.delete(script);
  },
});
