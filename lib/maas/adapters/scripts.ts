import { isDeepStrictEqual } from 'node:util';
import { attrsOf, type Entry } from '../../model/entry';
import type { Values } from '../../model/kind';
import { KINDS } from '../../model/kinds';
import { HARDWARE_TYPES, PARALLEL_MODES } from '../../model/kinds/scripts';
import { PLAIN_WRITES, type Adapter } from '../adapter';
import { byId } from '../builder';
import type { RawScript } from '../replies';
import type { WriteContext } from '../write-context';

const TYPES: Readonly<Record<number, string>> = { 0: 'commissioning', 2: 'testing', 3: 'release' };

const pathOf = (name: string): string => `scripts/${encodeURIComponent(name)}`;

/** The seconds in a duration as Python prints it, such as `0:05:00` or `1 day, 1:00:00`. */
function secondsIn(duration: string): number {
  const [seconds = 0, minutes = 0, hours = 0, days = 0] = (duration.match(/[\d.]+/g) ?? [])
    .map(Number)
    .reverse();
  return Math.round(((days * 24 + hours) * 60 + minutes) * 60 + seconds);
}

/** The attributes that need more than copying from the reply. */
function valuesOf(raw: RawScript): Values {
  return {
    type: TYPES[raw.type],
    title: raw.title,
    hardwareType: HARDWARE_TYPES[raw.hardware_type ?? 0],
    parallel: PARALLEL_MODES[raw.parallel ?? 0],
    timeoutSeconds: secondsIn(raw.timeout ?? ''),
    packages: JSON.stringify(raw.packages ?? {}),
  };
}

/** The type and the metadata of a script, by attribute. */
function metadataOf(raw: RawScript): Values {
  const copied = Object.entries(KINDS.script.fields).flatMap(([name, { api }]) =>
    api === undefined ? [] : [[name, Reflect.get(raw, api)]],
  );
  return { ...Object.fromEntries(copied), ...valuesOf(raw) };
}

/**
 * Gives a script the attributes that `entry` has. MAAS takes them from the metadata block whenever it gets the
 * content, and refuses a form that disagrees with the block, so they follow in a request of their own.
 */
async function describe(api: WriteContext, now: RawScript, entry: Entry<'script'>): Promise<RawScript> {
  const { type, forHardware, packages } = entry.attrs;
  const edited = Object.entries(metadataOf(now))
    .filter(([name, held]) => !isDeepStrictEqual(attrsOf(entry)[name] ?? held, held))
    .map(([name]) => name);
  if (edited.length === 0) return now;
  return api.client.send('PUT', pathOf(now.name), {
    ...api.form(entry, edited),
    ...(edited.includes('type') && { type }),
    // MAAS takes an empty field of these two for one that was not sent.
    ...(edited.includes('forHardware') && { for_hardware: JSON.stringify(forHardware) }),
    ...(edited.includes('packages') && { packages: packages || '{}' }),
  });
}

export const script: Adapter<'script'> = {
  lists: { scripts: { path: 'scripts/?include_script=1' } },
  read(snapshot, builder) {
    for (const raw of byId(snapshot.scripts)) {
      const { name } = raw;
      const bytes = Buffer.from(byId(raw.history).at(-1)?.data ?? '', 'base64');
      const values = { content: bytes.toString(), ...valuesOf(raw) };
      if (raw.default) builder.leaveOut('script', name, 'it comes with MAAS', name);
      else builder.add('script', { id: name, name, raw, values });
    }
  },
  serve(snapshot, routes) {
    for (const raw of snapshot.scripts) routes.set(`scripts/${raw.name}?include_script=true`, raw);
  },
  path: (_, { attrs }) => pathOf(attrs.name),
  async create(api, entry, extra) {
    const form = { name: entry.attrs.name, script: entry.attrs.content, ...extra };
    return describe(api, await api.client.send('POST', api.listPath(entry), form), entry);
  },
  idIn: (_, { attrs }) => attrs.name,
  async update(api, entry, attributes) {
    const before = await api.get<RawScript>(entry);
    const now = attributes.includes('content')
      ? await api.put<RawScript>(entry, { script: entry.attrs.content })
      : before;
    // What is not being edited stays as it was, unless it follows the metadata block or is left to that.
    const held = metadataOf(before);
    const attrs = Object.entries(entry.attrs).map(([name, value]) => [
      name,
      attributes.includes(name) ? value : KINDS.script.fields[name].follows ? undefined : held[name],
    ]);
    const cleared = attributes.includes('description') && { description: '' };
    return describe(api, now, { ...entry, attrs: { ...cleared, ...Object.fromEntries(attrs) } });
  },
  delete: PLAIN_WRITES.delete,
};
