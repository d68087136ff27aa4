import type { HelpByKind } from '.';
import { SINGLES } from '../addresses';
import { valueOf, type Declared } from '../code';
import type { Draw } from '../draw';
import { PASSWORD } from '../values';
import { openSubnets } from './network';

/** Settings of each type of value, with values that are not their defaults. */
export const SETTINGS: Record<string, string[]> = {
  kernel_opts: ['console=ttyS0', 'quiet x=${y} é'],
  upstream_dns: ['203.0.113.253', '203.0.113.253 203.0.113.254'],
  ntp_servers: ['ntp.invalid', 'a.invalid b.invalid'],
  dnssec_validation: ['yes', 'no'],
  default_storage_layout: ['lvm', 'bcache'],
  default_dns_ttl: ['60', '3600'],
  node_timeout: ['45', '90'],
  curtin_verbose: ['false'],
  ntp_external_only: ['true'],
};

/** The one repository of MAAS's own that the laws edit. Only an Ubuntu archive can disable components. */
export const ARCHIVE = 'ports_archive';

function publicKey(draw: Draw) {
  const blob = Buffer.concat([Buffer.from('\0\0\0\x0bssh-ed25519\0\0\0\x20'), draw.random.bytes()]);
  return `ssh-ed25519 ${blob.toString('base64')} ${draw.name()}@example.com`;
}

function addresses(draw: Draw) {
  const subnet = draw.random.pick(openSubnets(draw));
  const drawn = subnet ? [0, 1].flatMap(() => draw.freeAddress(subnet.data.cidr, SINGLES) ?? []) : [];
  return [...new Set(draw.random.some(drawn))].join(' ') || undefined;
}

const RECORD_DATA: Record<string, (draw: Draw) => string | undefined> = {
  'A/AAAA': addresses,
  CNAME: (draw) => draw.name(),
  MX: (draw) => `${draw.random.integer(0, 50)} ${draw.name()}.example.com.`,
  NS: (draw) => `${draw.name()}.example.com.`,
  SRV: (draw) => `0 5 ${draw.random.integer(1, 65535)} ${draw.name()}`,
  SSHFP: (draw) => `4 2 ${draw.random.bytes().toString('hex')}`,
  TXT: (draw) => `v=${draw.name()} %{i} \${x} "quoted"`,
};

function typedData(draw: Draw, but?: string) {
  const type = draw.random.pick(['A/AAAA', ...Object.keys(RECORD_DATA)].filter((one) => one !== but))!;
  const data = RECORD_DATA[type](draw);
  return data === undefined ? undefined : { type, data };
}

/** The provider takes a script's name and type from its text. */
const scriptText = (draw: Draw, name: string, type = 'testing') =>
  [
    '#!/bin/sh',
    '# --- Start MAAS 1.0 script metadata ---',
    `# name: ${name}`,
    `# script_type: ${type}`,
    '# --- End MAAS 1.0 script metadata ---',
    `echo "\${HOME} %{x} é ${draw.name()}"\n`,
  ].join('\n');

const isArchive = ({ key }: Declared) => key === ARCHIVE;
const releases = (draw: Draw) => ['noble', 'jammy', 'focal'].filter((release) => !draw.isUsed(release));

export const services: HelpByKind = {
  tag: {
    values: { definition: (draw) => `//node[@id="${draw.name()}"]` },
    canEdit: (draw, tag, attribute) => attribute !== 'definition' || !draw.isReferredTo(tag),
  },

  user: {
    start: (draw) =>
      draw.add('user', undefined, draw.name(), { email: `${draw.name()}@example.com`, password: PASSWORD }),
    values: { email: (draw) => `${draw.name()}@example.com` },
  },

  sshKeys: {
    start: (draw) => draw.add('sshKeys', undefined, draw.name(), { keys: [publicKey(draw)] }),
    values: {
      keys: (draw, { data }) => [...[data.keys].flat().slice(draw.random.integer(0, 1)), publicKey(draw)],
    },
  },

  domain: { values: { name: (draw) => `${draw.name()}.example` }, notAtCreation: ['isDefault'] },

  dnsRecord: {
    start(draw, domain) {
      const values = typedData(draw);
      return values && draw.add('dnsRecord', domain.key, draw.name(), values);
    },
    values: { name: (draw) => draw.name(), data: (draw, { data }) => RECORD_DATA[data.type](draw) },
    related: { type: (draw, { data }) => typedData(draw, data.type) },
  },

  setting: {
    isOurs: ({ key }) => key in SETTINGS,
    start(draw) {
      const name = draw.random.pick(
        Object.keys(SETTINGS).filter(
          (key) => ![draw.before, draw.code].some((code) => code.get('setting', key)),
        ),
      );
      return name ? draw.add('setting', undefined, name, {}) : undefined;
    },
    values: { value: (draw, { key }) => draw.random.pick(SETTINGS[key]) },
    canEdit: (_, __, attribute) => attribute !== 'name',
  },

  repository: {
    isOurs: (repository) => isArchive(repository) || undefined,
    values: {
      arches: (draw) => draw.random.some(['amd64', 'arm64', 'i386']),
      distributions: (draw) => draw.random.some(['stable', 'testing', 'noble-updates']),
      components: (draw) => draw.random.some(['main', 'contrib', 'extra']),
      disabledComponents: (draw) => draw.random.some(['restricted', 'universe', 'multiverse']),
      disabledPockets: (draw) => draw.random.some(['updates', 'security', 'backports']),
    },
    canEdit: (_, repository, attribute) => isArchive(repository) === /^disabled/.test(attribute),
    canRemove: (_, repository) => !isArchive(repository),
  },

  // A real MAAS parses the certificate, and takes a license key only for a Windows image that it has.
  sslKey: {
    needs: 'simulated',
    values: {
      certificate: (draw) => `-----BEGIN CERTIFICATE-----\n${draw.name()}\n-----END CERTIFICATE-----`,
    },
  },

  licenseKey: {
    needs: 'simulated',
    start: (draw) => draw.add('licenseKey', undefined, draw.name(), { os: 'windows', licenseKey: PASSWORD }),
  },

  script: {
    values: {
      content: (draw, script) => scriptText(draw, valueOf(script, 'name'), script.data.type),
      title: (draw) => draw.name(),
      // A script that leaves it out is for the whole node.
      hardwareType: (draw) => draw.random.pick(['cpu', 'memory', 'storage', 'network', 'gpu']),
      tags: (draw) => ['noauto', draw.name()],
      forHardware: (draw) => [`system_vendor:${draw.name()}`],
      packages: (draw) => JSON.stringify({ apt: [draw.name()] }),
    },
    related: {
      name(draw, { data }) {
        const name = draw.name();
        return { name, content: scriptText(draw, name, data.type) };
      },
      type(draw, script) {
        const type = script.data.type === 'commissioning' ? 'testing' : 'commissioning';
        return { type, content: scriptText(draw, valueOf(script, 'name'), type) };
      },
    },
  },

  bootSource: {
    start: (draw) => draw.add('bootSource', undefined, draw.name(), { keyringFilename: '/etc/law.gpg' }),
    notAtCreation: ['keyringData'],
    values: { url: (draw) => `http://${draw.name()}.invalid/images/` },
    related: {
      keyringFilename: (draw) => ({ keyringFilename: `/etc/${draw.name()}.gpg`, keyringData: null }),
      keyringData: (draw) => ({ keyringData: btoa(draw.name()), keyringFilename: null }),
    },
  },

  bootSelection: {
    // MAAS takes a selection only from a source that it has read, and then downloads it.
    needs: 'simulated',
    start(draw, source) {
      const release = draw.random.pick(releases(draw));
      return release ? draw.add('bootSelection', source.key, draw.name(), { release }) : undefined;
    },
    values: {
      release: (draw) => draw.random.pick(releases(draw)),
      arches: (draw) => draw.random.some(['amd64', 'arm64']),
      subarches: (draw) => draw.random.some(['generic', 'ga-24.04']),
      labels: (draw) => draw.random.some(['stable', 'candidate']),
    },
    canEdit: (_, __, attribute) => attribute !== 'os',
  },
};
