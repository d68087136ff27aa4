import { Annotations } from 'cdktf';
import * as tf from '../../../imports/providers/maas';
import type { Entry } from '../../model/entry';
import { isAdopted } from '../../model/management';
import type { Builder } from './builder';
import type { KindBuilder } from './kind-builder';

function membersByTag({ estate }: Builder): Map<string, Entry[]> {
  const members = new Map<string, Entry[]>();
  for (const host of [...estate.all('machine'), ...estate.all('vm')]) {
    for (const tag of host.lost ? [] : (host.attrs.tags ?? [])) {
      if (!members.has(tag)) members.set(tag, []);
      members.get(tag)?.push(host);
    }
  }
  return members;
}

export const zone: KindBuilder<'zone'> = {
  dataSource: (refs, name, values) => refs.declare(tf.dataMaasZone.DataMaasZone, name, { name: values.name }),
  prefersDataSource: () => true,
  readsName: ({ lookup }) => lookup === true,
};

export const pool: KindBuilder<'pool'> = {
  dataSource: (refs, name, values) =>
    refs.declare(tf.dataMaasResourcePool.DataMaasResourcePool, name, { name: values.name }),
  prefersDataSource: () => true,
  readsName: ({ lookup }) => lookup === true,
};

export const tag: KindBuilder<'tag'> = {
  // Given any members, the provider untags all other machines, so it gets them only from their sole owner.
  emit(builder, scope, entry) {
    const members = (): Entry[] => builder.once(membersByTag).get(entry.key) ?? [];
    if (entry.attrs.exclusive) {
      const late = (): Record<string, unknown> => ({
        machines: members().map(({ kind, key }) => builder.refs.id(kind, key)),
      });
      return builder.resource(scope, entry, tf.tag.Tag, {}, { late });
    }
    const resource = builder.resource(scope, entry, tf.tag.Tag, {}, { ignore: ['machines'] });
    resource.node.addValidation({
      validate() {
        if (isAdopted(entry) || members().length === 0) return [];
        Annotations.of(resource).addWarning(
          `Plain OpenTofu leaves the members of tag ${entry.key} alone, as it would untag all others. ` +
            'Use maastf apply, or set exclusive if this stack lists every member.',
        );
        return [];
      },
    });
  },
  neverTokens: ['exclusive'],
};

export const user: KindBuilder<'user'> = {
  // A password cannot be read back. A random one stands in, so that no replacement gets a known password.
  emit: (builder, scope, entry) =>
    builder.resource(scope, entry, tf.user.User, isAdopted(entry) ? { password: '${uuid()}' } : {}, {
      ignore: ['password'],
    }),
};

export const sshKeys: KindBuilder<'sshKeys'> = {
  emit(builder, scope, entry) {
    const { source, keys } = builder.declarations.values(entry);
    const ignore = isAdopted(entry) ? ['keysource'] : [];
    builder.resource(scope, entry, tf.sshKeys.SshKeys, { keysource: keys ? undefined : source }, { ignore });
  },
};

export const rack: KindBuilder<'rack'> = {
  dataSource: (refs, name, { hostname }) =>
    refs.declare(tf.dataMaasRackController.DataMaasRackController, name, { hostname }),
  prefersDataSource: () => true,
};
