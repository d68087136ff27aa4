import { listAt, PLAIN_WRITES, type Adapter } from '../adapter';
import { byId } from '../builder';
import type { RawParameters } from '../replies';
import { updateHost } from './node-writes';
import { bySystemId, hostReader, nicsOf } from './nodes';

const parametersPath = (id: string): string => `pods/${id}/?op=parameters`;

/** VM hosts are on their way out of MAAS. */
export const vmHost: Adapter<'vmHost'> = {
  ...PLAIN_WRITES,
  lists: listAt('vmHosts', 'vmHost', true),
  async fetch({ each, list }) {
    const ids = (await list('vmHosts')).map(({ id }) => String(id));
    return { vmHostParameters: await each<RawParameters>(ids, parametersPath) };
  },
  read(snapshot, builder) {
    for (const raw of byId(snapshot.vmHosts)) {
      const given = snapshot.vmHostParameters.get(String(raw.id));
      const variable = (name: string): string => `vm_host_${raw.id}_${name}`;
      const machine = builder.find('machine', raw.host?.system_id);
      const values = given
        ? {
            address: builder.hidden(variable('address'), String(given.power_address ?? '')) || undefined,
            user: given.power_user || undefined,
            project: given.project || undefined,
            password: builder.secret(variable('password'), given.power_pass || given.password),
            certificate: builder.secret(variable('certificate'), given.certificate),
            privateKey: builder.secret(variable('key'), given.key),
          }
        : { address: builder.gap(`the parameters of VM host ${raw.name}`) };
      // The provider would import a controller's system id, which no machine here can stand for.
      const existing = Boolean(raw.host?.system_id) && machine === undefined;
      builder.add('vmHost', { id: raw.id, name: raw.name, raw, values: { ...values, machine }, existing });
    }
  },
  serve(snapshot, routes) {
    for (const [id, parameters] of snapshot.vmHostParameters) routes.set(parametersPath(id), parameters);
  },
  create: null,
};

/** MAAS lists a virtual machine among the machines, with its VM host as `pod`. */
export const vm: Adapter<'vm'> = {
  read(snapshot, builder) {
    const readHost = hostReader(snapshot, builder);
    for (const raw of bySystemId(snapshot.machines).filter(({ pod }) => pod)) {
      const found = readHost(raw);
      builder.add('vm', {
        ...found,
        references: { ...found.references, host: raw.pod },
        values: { ...found.values, nics: nicsOf(raw) },
      });
    }
  },
  path: (_, { id }) => `machines/${id}/`,
  create: null,
  update: updateHost,
  delete: PLAIN_WRITES.delete,
};
