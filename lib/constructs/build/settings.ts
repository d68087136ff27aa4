import { Fn } from 'cdktf';
import * as tf from '../../../imports/providers/maas';
import { valueOf } from '../../model/entry';
import { literal } from '../text';
import type { Emitters } from './emitter';
import { asNumber } from './references';

export const settingsEmitters: Emitters = {
  setting: (builder, scope, entry) => builder.resource(scope, entry, tf.configuration.Configuration),

  // Left out, the provider would send false for both, where MAAS's default is true.
  repository(builder, scope, entry) {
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

  script(builder, scope, entry) {
    const { content } = entry.attrs;
    const script =
      content === undefined
        ? Fn.base64encode(String(builder.declarations.tokensOf(entry).content))
        : literal(Buffer.from(content).toString('base64'));
    builder.resource(scope, entry, tf.nodeScript.NodeScript, { script });
  },

  bootSource: (builder, scope, entry) => builder.resource(scope, entry, tf.bootSource.BootSource),

  bootSelection(builder, scope, entry) {
    const { os = valueOf(entry, 'os'), arches = valueOf(entry, 'arches') } =
      builder.declarations.values(entry);
    builder.resource(scope, entry, tf.bootSourceSelection.BootSourceSelection, {
      bootSource: asNumber(builder.refs.id('bootSource', entry.parent)),
      os: os as string,
      arches: arches as string[],
    });
  },
};
