import { Fn } from 'cdktf';
import * as tf from '../../../imports/providers/maas';
import { valueOf } from '../../model/entry';
import { literal } from '../text';
import { asNumber, type KindBuilder } from './kind-builder';

export const repository: KindBuilder<'repository'> = {
  // Left out, the provider would send false for both, where MAAS's default is true.
  emit(builder, scope, entry) {
    const { enabled = true, disableSources = true } = builder.declarations.values(entry);
    // Before 2.7, arches does not follow MAAS when it is left out.
    const ignore =
      valueOf(entry, 'arches') === undefined && !entry.unresolved?.includes('arches') ? ['arches'] : [];
    builder.resource(
      scope,
      entry,
      tf.packageRepository.PackageRepository,
      { enabled, disableSources },
      { ignore },
    );
  },
};

export const script: KindBuilder<'script'> = {
  emit(builder, scope, entry) {
    const { content } = entry.attrs;
    const script =
      content === undefined
        ? Fn.base64encode(String(builder.declarations.tokensOf(entry).content))
        : literal(Buffer.from(content).toString('base64'));
    builder.resource(scope, entry, tf.nodeScript.NodeScript, { script });
  },
};

export const bootSource: KindBuilder<'bootSource'> = {
  dataSource: (refs, name) => refs.declare(tf.dataMaasBootSource.DataMaasBootSource, name, {}),
};

export const bootSelection: KindBuilder<'bootSelection'> = {
  emit(builder, scope, entry) {
    const { os = valueOf(entry, 'os'), arches = valueOf(entry, 'arches') } =
      builder.declarations.values(entry);
    builder.resource(scope, entry, tf.bootSourceSelection.BootSourceSelection, {
      bootSource: asNumber(builder.refs.id('bootSource', entry.parent)),
      os: os as string,
      arches: arches as string[],
    });
  },
};
