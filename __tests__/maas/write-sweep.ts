import { isDeepStrictEqual } from 'node:util';
import {
  canUpdate,
  createObject,
  deleteObject,
  estateFrom,
  idIn,
  updateObject,
  type MaasClient,
  type MaasSnapshot,
} from '../../lib/maas';
import { align } from '../../lib/model/align';
import { diffEstates } from '../../lib/model/diff';
import { valueOf } from '../../lib/model/entry';
import { Estate } from '../../lib/model/estate';
import { KINDS } from '../../lib/model/kinds';
import { isUntouched } from '../../lib/model/live';
import { LINES, type Sample } from './write-samples';

const secrets = new Map([
  ['secret', 'p@ss +word'],
  ['other', 'AAAAA-BBBBB'],
]);

/** The attributes of a sample that the API can write, and that the sample does not rule out. */
export function attributesOf({ kind, only = /./, skip = {} }: Sample): string[] {
  return Object.keys(KINDS[kind].fields).filter(
    (name) => canUpdate(kind, name) && only.test(name) && !(name in skip),
  );
}

/** A value that differs from the present one, so that a new plain attribute is tried without being named. */
function anotherValue({ kind, values = {} }: Sample, name: string, present: unknown): unknown {
  if (name in values) return values[name];
  const candidates = [true, false, 1, 2, 1400, LINES, `${LINES}!`, 'other'].filter((value) =>
    isDeepStrictEqual(KINDS[kind].fields[name].schema.safeParse(value).data, value),
  );
  return /name$/.test(name) ? 'other' : candidates.find((value) => value !== present);
}

/**
 * Creates the sample, sets each attribute, clears each that has a default, and deletes it twice. After each write
 * it reads MAAS. It gives a line for each write that failed, and for each difference from what was asked.
 */
export async function sweep(
  sample: Sample,
  client: MaasClient,
  read: (step: string) => Promise<MaasSnapshot>,
): Promise<string[]> {
  const { kind, key, attrs, skip = {}, sideEffects = /^$/ } = sample;
  const faults: string[] = [];
  await sample.prepare?.((method, path, form) => client.send(method, path, form));
  let live = estateFrom(await read('start')).estate;
  const target = () => ({ client, live, secrets });
  const present = (): any => live.get(kind, key);

  /** Makes a write, after which MAAS should be as before but for the sample, which should be `wanted`. */
  const step = async (label: string, wanted: any, write: () => Promise<unknown>): Promise<void> => {
    const expected = new Estate(live.entries());
    if (wanted) expected.set({ ...wanted, id: undefined });
    else expected.delete(kind, key);
    await write().catch((error) => faults.push(`${label}: ${error.message}`));
    const facts = estateFrom(await read(label));
    live = align(expected, facts.estate);
    for (const one of diffEstates(expected, live, {}, { ...facts, savedSecrets: secrets })) {
      const what = `${one.kind} ${one.key} ${one.attribute ?? one.type}`;
      if (!sideEffects.test(what))
        faults.push(`${label}: ${what} is ${JSON.stringify(one.live)}, not ${JSON.stringify(one.declared)}`);
    }
    if (!wanted && present() && !isUntouched(present(), facts)) faults.push(`${label}: it is still there`);
  };
  const edit = (label: string, name: string, value: unknown): Promise<void> => {
    if (!present()) return Promise.resolve();
    const wanted = { ...present(), attrs: { ...present().attrs, [name]: value } };
    return step(label, wanted, () => updateObject(target(), wanted, [name]));
  };

  if (attrs) {
    const outer = KINDS[kind].single ? key : key.slice(0, key.lastIndexOf('/'));
    const entry: any = { kind, key, parent: KINDS[kind].parent && outer, attrs };
    let id: string | undefined;
    await step('create', entry, async () => (id = idIn(kind, await createObject(target(), entry), entry)));
    if (id !== present()?.id) faults.push(`create: its id is ${present()?.id}, not ${id}`);
  }
  if (!present()) return [...faults, 'MAAS does not have it'];
  const names = attributesOf(sample).sort((a, b) => Number(a === 'locked') - Number(b === 'locked'));
  for (const name of names) {
    const value = anotherValue(sample, name, valueOf(present(), name));
    if (value === undefined) faults.push(`set ${name}: the sample needs a value for it`);
    else await edit(`set ${name}`, name, value);
  }
  for (const name of names.reverse()) {
    const { default: fallback, cannotBeCleared } = KINDS[kind].fields[name];
    const isClearable = fallback !== undefined && !cannotBeCleared && !(`clear ${name}` in skip);
    if (isClearable) await edit(`clear ${name}`, name, undefined);
  }
  const last = present();
  for (const label of 'delete' in skip ? [] : ['delete', 'delete again']) {
    await step(label, undefined, () => deleteObject(target(), last));
  }
  return faults;
}
