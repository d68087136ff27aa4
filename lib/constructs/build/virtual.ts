import * as tf from '../../../imports/providers/maas';
import { CONSOLE_TAG } from '../../model/kinds/virtual';
import { isAdopted } from '../../model/management';
import type { KindBuilder } from './kind-builder';

export const vmHost: KindBuilder<'vmHost'> = {
  emit(builder, scope, entry) {
    const { machine, type, password, certificate, project, user, tags = [] } = entry.attrs;
    // MAAS would add its own tag to any list without it, for ever a change. `apply` sets such a list through the API.
    const ignoredTags = tags.length > 0 && !tags.includes(CONSOLE_TAG) ? ['tags'] : [];
    if (machine !== undefined) {
      // The provider refuses connection settings beside a machine, and reads them from MAAS.
      const connection = { powerAddress: undefined, powerUser: undefined, project: undefined };
      const credentials = { certificate: undefined, key: undefined };
      const config = { machine: builder.refs.id('machine', machine), ...connection, ...credentials };
      return builder.resource(scope, entry, tf.vmHost.VmHost, config, { ignore: ignoredTags });
    }
    const secret = password && !isAdopted(entry) ? builder.secret(password) : undefined;
    const isLxd = type === 'lxd';
    if (isLxd && (password ?? certificate ?? project) !== undefined) builder.additions.requireRelease('2.6');
    const ignore = [
      ...(password ? [isLxd ? 'password' : 'power_pass'] : []),
      ...(user ? ['power_user'] : []),
      ...ignoredTags,
    ];
    builder.resource(scope, entry, tf.vmHost.VmHost, isLxd ? { password: secret } : { powerPass: secret }, {
      ignore,
    });
  },
  neverTokens: ['type'],
  dataSource(refs, name, values) {
    refs.additions.requireRelease('2.6');
    return refs.declare(tf.dataMaasVmHost.DataMaasVmHost, name, { name: values.name });
  },
};

export const vm: KindBuilder<'vm'> = {
  emit(builder, scope, entry) {
    const { disks, networks, cores, memoryMiB } = builder.declarations.values(entry);
    const config = {
      vmHost: builder.refs.id('vmHost', entry.attrs.host),
      storageDisks: disks?.map(({ sizeGB, storagePool }) => ({ sizeGigabytes: sizeGB, pool: storagePool })),
      networkInterfaces: networks?.map(({ name, cidr, ip }) => ({ name, subnetCidr: cidr, ipAddress: ip })),
    };
    // None of these is read back, and a difference in any would destroy the VM.
    const unsized = [
      ...(cores === undefined ? ['cores'] : []),
      ...(memoryMiB === undefined ? ['memory'] : []),
    ];
    const ignore = ['network_interfaces', 'pinned_cores', 'storage_disks', ...unsized];
    builder.resource(scope, entry, tf.vmHostMachine.VmHostMachine, config, { ignore });
  },
};
