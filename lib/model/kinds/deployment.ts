import { z } from 'zod';
import { AT_INSTALLATION, byHosts, byNobody, ONLY_IN_CODE } from '../felt';
import { byIdentity, kind, optional, SYSTEM_IDS } from '../kind';
import { architecture, choice, flag, integer, record, set, text, word } from '../values';

const FOR_INSTALLATION = { local: true, writer: 'nobody', secrecy: 'public', felt: AT_INSTALLATION } as const;
const FOR_ALLOCATION = {
  ...FOR_INSTALLATION,
  felt: byNobody('it is read only when a machine is chosen for a new installation'),
};

const installation = {
  series: optional(word, 'The release to install, such as `noble`.', FOR_INSTALLATION),
  kernel: optional(word, 'The kernel, such as `hwe-24.04`.', FOR_INSTALLATION),
  userData: optional(text, 'cloud-init user data. It is stored in state, so keep secrets out.', {
    ...FOR_INSTALLATION,
    secrecy: 'privateText',
  }),
  userDataFile: optional(word, 'A file that holds the user data, relative to the project.', FOR_INSTALLATION),
  userDataTemplate: optional(
    text,
    'A file of user data in which `<% name %>` is filled in for each host, or that text itself.',
    { ...FOR_INSTALLATION, secrecy: 'privateText' },
  ),
  ephemeral: optional(flag, 'Runs from memory and leaves the disks alone.', FOR_INSTALLATION),
  hardwareSync: optional(flag, 'The host keeps reporting its hardware.', FOR_INSTALLATION),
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
  userDataTemplate: installation.userDataTemplate.schema.optional(),
  ephemeral: installation.ephemeral.schema.optional(),
  hardwareSync: installation.hardwareSync.schema.optional(),
  afterDeploy: installation.afterDeploy.schema.optional(),
});

/** What a machine says about its next installation, besides `deploy`. */
export const provisioning = {
  layout: optional(word, 'The layout of its interfaces and storage.', { ...FOR_INSTALLATION, ref: 'layout' }),
  vars: optional(
    z.record(z.string(), text),
    'Values for its `userDataTemplate`. In a CSV file these are your own columns.',
    { ...FOR_INSTALLATION, secrecy: 'mayHoldSecret' },
  ),
  released: optional(flag, '`maastf release` returned it to the pool, so its `deploy` waits.', {
    local: true,
    writer: 'nobody',
    secrecy: 'public',
    felt: byHosts('releases the host when it is added, and installs the host when it is removed'),
  }),
};

const USER_DATA = ['userData', 'userDataFile', 'userDataTemplate'];

/** Reports two kinds of user data at once, as `both A and B`, with the second. */
export function checkUserData(values: object = {}, report: (both: string, second: string) => void): void {
  const [first, second] = USER_DATA.filter((name) => Reflect.get(values, name) !== undefined);
  if (second !== undefined) report(`both ${first} and ${second}`, second);
}

/** Keeps a mistyped count from making a stack that takes hours to plan. */
const MOST_HOSTS = 1000;

const CONSTRAINTS = ['pool', 'zone', 'tags', 'minCores', 'minMemoryMiB', 'architecture'] as const;

export const deployment = kind({
  doc: 'An installed operating system, on a named machine or on any that meets the constraints.',
  section: 'deployments',
  file: 'deployments.yaml',
  fields: {
    machine: optional(word, 'The machine to install.', { ...FOR_ALLOCATION, ref: 'machine' }),
    pool: optional(word, 'Constraint: its pool.', { ...FOR_ALLOCATION, ref: 'pool' }),
    zone: optional(word, 'Constraint: its zone.', { ...FOR_ALLOCATION, ref: 'zone' }),
    tags: optional(set(word), 'Constraint: tags that it has.', { ...FOR_ALLOCATION, ref: 'tag' }),
    minCores: optional(integer(1), 'Constraint: its least CPU count.', FOR_ALLOCATION),
    minMemoryMiB: optional(integer(1), 'Constraint: its least memory.', FOR_ALLOCATION),
    architecture: optional(architecture, 'Constraint: its architecture. Needs provider 2.7.', FOR_ALLOCATION),
    count: optional(
      integer(1, MOST_HOSTS),
      'How many hosts to take. Those after the first are the deployments `KEY_2`, `KEY_3` and so on.',
      {
        local: true,
        writer: 'nobody',
        secrecy: 'public',
        felt: byHosts('installs hosts when it grows, and releases the last ones when it shrinks'),
      },
    ),
    spreadBy: optional(
      choice(['zone']),
      'With `count`: takes each host from the zone that has the fewest.',
      FOR_ALLOCATION,
    ),
    memberOf: optional(word, 'Set for you: the deployment whose `count` made this one.', {
      local: true,
      writer: 'nobody',
      secrecy: 'public',
      felt: ONLY_IN_CODE,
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
    const given = Object.fromEntries(USER_DATA.filter(has).map((name) => [name, true]));
    checkUserData(given, (both, second) => report(second, `it has ${both}`, 'give one of the two'));
    if (has('userDataTemplate') && !has('machine'))
      report(
        'userDataTemplate',
        'a template needs a host that the code names',
        'give machine, or use userDataFile',
      );
    if (has('count') && has('machine'))
      report('count', 'it has both a machine and a count', 'give constraints in place of the machine');
    if (has('spreadBy') && !has('count') && !has('memberOf'))
      report('spreadBy', 'it has spreadBy and no count', 'add count');
  },
});
