import { checkExactlyOne } from '../check';
import { AT_INSTALLATION, byHosts, byNobody } from '../felt';
import { byIdentity, kind, optional, SYSTEM_IDS } from '../kind';
import { architecture, flag, integer, record, set, text, word } from '../values';

const AT_ALLOCATION = byNobody('it is read only when a machine is chosen for a new installation');

const installation = {
  series: optional(word, 'The release to install, such as `noble`.', {
    local: true,
    writer: 'nobody',
    secrecy: 'public',
    felt: AT_INSTALLATION,
  }),
  kernel: optional(word, 'The kernel, such as `hwe-24.04`.', {
    local: true,
    writer: 'nobody',
    secrecy: 'public',
    felt: AT_INSTALLATION,
  }),
  userData: optional(text, 'cloud-init user data. It is stored in state, so keep secrets out.', {
    local: true,
    writer: 'nobody',
    secrecy: 'privateText',
    felt: AT_INSTALLATION,
  }),
  userDataFile: optional(word, 'A file that holds the user data, relative to the project.', {
    local: true,
    writer: 'nobody',
    secrecy: 'public',
    felt: AT_INSTALLATION,
  }),
  ephemeral: optional(flag, 'Runs from memory and leaves the disks alone.', {
    local: true,
    writer: 'nobody',
    secrecy: 'public',
    felt: AT_INSTALLATION,
  }),
  hardwareSync: optional(flag, 'The host keeps reporting its hardware.', {
    local: true,
    writer: 'nobody',
    secrecy: 'public',
    felt: AT_INSTALLATION,
  }),
  afterDeploy: optional(text, 'A shell command to run here each time that the host has been installed.', {
    local: true,
    writer: 'nobody',
    secrecy: 'privateText',
    felt: byNobody('it runs only after the next installation'),
  }),
};

/** The `deploy` of a machine. */
export const deploy = record({
  series: installation.series.schema.optional(),
  kernel: installation.kernel.schema.optional(),
  userData: installation.userData.schema.optional(),
  userDataFile: installation.userDataFile.schema.optional(),
  ephemeral: installation.ephemeral.schema.optional(),
  hardwareSync: installation.hardwareSync.schema.optional(),
  afterDeploy: installation.afterDeploy.schema.optional(),
});

const CONSTRAINTS = ['pool', 'zone', 'tags', 'minCores', 'minMemoryMiB', 'architecture'] as const;

export const deployment = kind({
  doc: 'An installed operating system, on a named machine or on any that meets the constraints.',
  section: 'deployments',
  file: 'deployments.yaml',
  fields: {
    machine: optional(word, 'The machine to install.', {
      ref: 'machine',
      local: true,
      writer: 'nobody',
      secrecy: 'public',
      felt: AT_ALLOCATION,
    }),
    pool: optional(word, 'Constraint: its pool.', {
      ref: 'pool',
      local: true,
      writer: 'nobody',
      secrecy: 'public',
      felt: AT_ALLOCATION,
    }),
    zone: optional(word, 'Constraint: its zone.', {
      ref: 'zone',
      local: true,
      writer: 'nobody',
      secrecy: 'public',
      felt: AT_ALLOCATION,
    }),
    tags: optional(set(word), 'Constraint: tags that it has.', {
      ref: 'tag',
      local: true,
      writer: 'nobody',
      secrecy: 'public',
      felt: AT_ALLOCATION,
    }),
    minCores: optional(integer(1), 'Constraint: its least CPU count.', {
      local: true,
      writer: 'nobody',
      secrecy: 'public',
      felt: AT_ALLOCATION,
    }),
    minMemoryMiB: optional(integer(1), 'Constraint: its least memory.', {
      local: true,
      writer: 'nobody',
      secrecy: 'public',
      felt: AT_ALLOCATION,
    }),
    architecture: optional(architecture, 'Constraint: its architecture. Needs provider 2.7.', {
      local: true,
      writer: 'nobody',
      secrecy: 'public',
      felt: AT_ALLOCATION,
    }),
    ...installation,
  },
  identity: ['machine'],
  resource: () => 'maas_instance',
  importId: ({ id }) => id,
  resourceTypes: ['maas_instance'],
  matching: { ...byIdentity(SYSTEM_IDS), stateId: 'own' },
  creation: byNobody('MAAS installs only a machine that is not in use'),
  removal: byHosts('releases the host, which powers it off and can erase its disks'),
  dependents: [],
  restore: { never: 'installing a host again would erase it' },
  check(object) {
    const { attrs, isAdopted, has, report } = object;
    const constrained = CONSTRAINTS.some((name) => has(name) && String(attrs[name]) !== '');
    if (has('machine') && constrained) {
      report('machine', 'it has both a machine and constraints', 'give one of the two');
    } else if (!has('machine') && !constrained && !isAdopted) {
      report(
        undefined,
        'MAAS would install any free machine',
        `give machine, or one of ${CONSTRAINTS.join(', ')}`,
      );
    }
    if (has('userData') && has('userDataFile')) checkExactlyOne(object, 'userData', 'userDataFile');
  },
});
