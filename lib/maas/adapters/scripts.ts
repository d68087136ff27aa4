import type { Entry } from '../../model/entry';
import { PLAIN_WRITES, type Adapter } from '../adapter';
import { byId } from '../builder';
import type { RawScript } from '../replies';
import type { WriteContext } from '../write-context';

const TYPES: Readonly<Record<number, string>> = { 0: 'commissioning', 2: 'testing', 3: 'release' };

const pathOf = (name: string): string => `scripts/${encodeURIComponent(name)}`;

/**
 * Gives a script the attributes that `entry` has. MAAS takes them from the metadata block whenever it gets the
 * content, and refuses a form that disagrees with the block, so they follow in a request of their own.
 */
async function describe(api: WriteContext, now: RawScript, entry: Entry<'script'>): Promise<RawScript> {
  const wanted = { ...api.form(entry, api.initial(entry)), type: entry.attrs.type };
  const held: Readonly<Record<string, unknown>> = { ...now, type: TYPES[now.type] };
  const edits = Object.entries(wanted).filter(([name, value]) => value !== undefined && value !== held[name]);
  return edits.length === 0 ? now : api.client.send('PUT', pathOf(now.name), Object.fromEntries(edits));
}

export const script: Adapter<'script'> = {
  lists: { scripts: { path: 'scripts/?include_script=1' } },
  read(snapshot, builder) {
    for (const raw of byId(snapshot.scripts)) {
      const { name } = raw;
      const bytes = Buffer.from(byId(raw.history).at(-1)?.data ?? '', 'base64');
      const values = { content: bytes.toString(), type: TYPES[raw.type] };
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
    // What is not being edited stays as it was, unless the entry leaves it to the metadata block.
    const held: Readonly<Record<string, unknown>> = { ...before, type: TYPES[before.type] };
    const attrs = Object.entries(entry.attrs).map(([name, value]) => [
      name,
      attributes.includes(name) ? value : held[name],
    ]);
    const cleared = attributes.includes('description') && { description: '' };
    return describe(api, now, { ...entry, attrs: { ...cleared, ...Object.fromEntries(attrs) } });
  },
  delete: PLAIN_WRITES.delete,
};
