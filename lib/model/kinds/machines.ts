import { isSameSwitch } from '../bmc';
import { type Checked } from '../check';
import { AT_INSTALLATION, byHosts, byNobody, ONLY_IN_CODE, ONLY_REPORTED } from '../felt';
import {
  ASPECTS,
  called,
  descriptionField,
  kind,
  MACHINE_FILE,
  optional,
  required,
  SYSTEM_IDS,
  withTraits,
} from '../kind';
import {
  power,
  POWER_DRIVERS,
  POWER_FIELDS,
  powerParameters,
  providerKnowsPowerType,
  type PowerSettings,
} from '../power';
import { chooseFrom } from '../problem';
import { architecture, choice, flag, hostname, integer, ip, mac, set, text, word } from '../values';
import { checkUserData, deploy, provisioning } from './deployment';
import { annotations, manualTags, owner } from './nodes';
import { specialFilesystems } from './storage';

/** Where a node sits. Left out, OpenTofu follows whatever MAAS holds. */
export const placement = {
  pool: optional(
    word,
    'Its resource pool.',
    called('pool', {
      ref: 'pool',
      default: 'default',
      writer: 'providerOrApi',
      groupDefault: 'usual',
      secrecy: 'public',
      felt: byNobody('a pool decides only who may use a machine'),
    }),
  ),
  zone: optional(
    word,
    'Its zone.',
    called('zone', {
      ref: 'zone',
      default: 'default',
      writer: 'providerOrApi',
      groupDefault: 'usual',
      secrecy: 'public',
      felt: byNobody('a zone only groups machines'),
    }),
  ),
  domain: optional(
    word,
    'Its DNS domain.',
    called('domain', {
      ref: 'domain',
      default: 'maas',
      writer: 'providerOrApi',
      groupDefault: 'usual',
      secrecy: 'public',
      felt: byHosts('changes its DNS name', 'usersOrNames'),
    }),
  ),
};

export const hostnameField = required(
  hostname,
  'Its hostname.',
  called('hostname', {
    fromKey: true,
    writer: 'providerOrApi',
    unique: 'hostname',
    ignoresCase: true,
    mayRepeat: 'inAnotherCase',
    groupDefault: 'never',
    secrecy: 'public',
    felt: byHosts('changes its DNS name', 'usersOrNames'),
  }),
);

const SET_BY_DEPLOYMENT = {
  default: false,
  writer: 'api',
  secrecy: 'public',
  follows: ['status'],
  recordedSince: 2,
} as const;

/** What physical and virtual machines share. */
export const host = {
  hostname: hostnameField,
  mac: optional(mac, 'The MAC of the NIC that it boots from.', {
    writer: 'nobody',
    unique: 'mac',
    groupDefault: 'never',
    secrecy: 'public',
    felt: byHosts('changes which NIC MAAS expects it to boot from'),
  }),
  ip: optional(ip, 'Its main address. A deployment gives it this one.', {
    writer: 'nobody',
    unique: 'ip',
    groupDefault: 'never',
    secrecy: 'public',
    felt: byHosts('changes the address of the host', 'usersOrNames'),
  }),
  role: optional(word, 'Your own label, for outputs and hand-offs.', {
    local: true,
    writer: 'nobody',
    groupDefault: 'usual',
    secrecy: 'public',
    felt: ONLY_IN_CODE,
  }),
  ...placement,
  tags: withTraits(manualTags, { groupDefault: 'usual' }),
  // Neither status nor OS is a usual group default: a machine that joins the group must not inherit them.
  status: optional(word, 'Its status when last recorded, such as `Deployed`.', {
    api: 'status_name',
    writer: 'nobody',
    secrecy: 'public',
    felt: ONLY_REPORTED,
  }),
  os: optional(word, 'What it runs, such as `ubuntu/noble`.', {
    writer: 'nobody',
    secrecy: 'public',
    felt: ONLY_REPORTED,
  }),
  kernel: optional(word, 'The kernel that it was deployed with.', {
    api: 'hwe_kernel',
    writer: 'nobody',
    secrecy: 'public',
    felt: ONLY_REPORTED,
  }),
  locked: optional(flag, 'Whether MAAS refuses changes to it.', {
    api: 'locked',
    default: false,
    writer: 'api',
    secrecy: 'public',
    felt: byNobody('a lock decides only what MAAS lets its users do'),
  }),
  description: descriptionField({ writer: 'api' }),
  owner: withTraits(owner, { follows: ['status'] }),
  annotations: withTraits(annotations, { follows: ['status'] }),
  ephemeral: optional(flag, 'It runs from memory, and boots over the network every time.', {
    ...SET_BY_DEPLOYMENT,
    api: 'ephemeral_deploy',
    felt: byHosts('changes whether it boots from its disk or into memory'),
  }),
  hardwareSync: optional(flag, 'MAAS takes the hardware reports that it sends while it runs.', {
    ...SET_BY_DEPLOYMENT,
    api: 'enable_hw_sync',
    felt: byNobody('it decides only whether MAAS expects reports from the host'),
  }),
  kernelCrashDump: optional(flag, 'It is installed with kernel crash dumps on (MAAS 3.6 and later).', {
    ...SET_BY_DEPLOYMENT,
    api: 'enable_kernel_crash_dump',
    felt: AT_INSTALLATION,
  }),
  swapBytes: optional(integer(0), 'The size of the swap file that an installation makes.', {
    api: 'swap_size',
    default: null,
    writer: 'api',
    cannotBeCleared: 'write 0 for no swap file',
    secrecy: 'public',
    felt: AT_INSTALLATION,
    recordedSince: 2,
  }),
};

const machineHost: typeof host = {
  ...host,
  mac: withTraits(host.mac, { providerWritesAs: ['pxe_mac_address'], setOnCreateByProvider: true }),
};

function checkNewMachine({ attrs, has, report }: Checked<{ mac?: string; power?: PowerSettings }>): void {
  const { mac, power } = attrs;
  if (!has('mac')) {
    report(
      undefined,
      'it has neither id nor mac',
      'give its system id to adopt it, or its boot MAC to create it',
    );
  } else if (mac === '00:00:00:00:00:00' || mac === 'ff:ff:ff:ff:ff:ff') {
    report('mac', `mac ${mac} is a placeholder`, 'give the MAC of the NIC that it boots from');
  }
  if (!power) return;
  const driver = POWER_DRIVERS.get(power.type);
  if (!driver) {
    const remedy = chooseFrom(power.type, [...POWER_DRIVERS.keys()]);
    return report('power.type', `power.type ${power.type} is not known`, remedy);
  }
  if (!providerKnowsPowerType(power.type)) {
    const remedy = 'add the machine in MAAS, then adopt it by its id';
    return report('power.type', `the provider cannot create a machine with ${power.type} power`, remedy);
  }
  const given = powerParameters(power);
  const fields: Readonly<Record<string, string>> = POWER_FIELDS;
  const missing = driver.required
    .filter((name) => !given[name])
    .map((name) => fields[name] ?? `parameters.${name}`);
  if (missing.length > 0)
    report('power', `${power.type} power lacks ${missing.join(' and ')}`, 'add it to power');
}

export const machine = kind({
  doc: 'A physical machine. Its key is unique across groups.',
  section: 'machines',
  file: MACHINE_FILE,
  path: 'machines/',
  fields: {
    group: required(word, 'Its group: the name of the `for_each` resource.', {
      local: true,
      writer: 'nobody',
      groupDefault: 'never',
      secrecy: 'public',
      felt: ONLY_IN_CODE,
    }),
    ...machineHost,
    architecture: optional(
      architecture,
      'Its architecture.',
      called('architecture', {
        default: 'amd64/generic',
        writer: 'providerOrApi',
        groupDefault: 'usual',
        secrecy: 'public',
        felt: byHosts('changes the boot loader and the kernel that MAAS offers it'),
      }),
    ),
    minKernel: optional(
      text,
      'The oldest kernel that it may run.',
      called('min_hwe_kernel', {
        default: '',
        // MAAS gives a DPU that has none `hwe-22.04`.
        follows: ['isDpu'],
        writer: 'providerOrApi',
        groupDefault: 'usual',
        secrecy: 'public',
        felt: AT_INSTALLATION,
      }),
    ),
    power: optional(power, 'How MAAS switches it on and off.', {
      default: { type: 'manual' },
      blind: true,
      writer: 'api',
      groupDefault: 'usual',
      secrecy: 'mayHoldSecret',
      felt: byHosts('changes which BMC or outlet MAAS switches for it', 'users', {
        when: 'only the login or an option of the driver changes',
        holds: (before, after) => isSameSwitch(before.power as PowerSettings, after.power as PowerSettings),
      }),
      providerWritesAs: ['power_parameters', 'power_type'],
      setOnCreateByProvider: true,
    }),
    cores: optional(integer(0), 'Its CPU count, as recorded.', {
      api: 'cpu_count',
      writer: 'nobody',
      groupDefault: 'usual',
      secrecy: 'public',
      felt: ONLY_REPORTED,
    }),
    memoryMiB: optional(integer(0), 'Its memory, as recorded.', {
      api: 'memory',
      writer: 'nobody',
      groupDefault: 'usual',
      secrecy: 'public',
      felt: ONLY_REPORTED,
    }),
    isDpu: optional(flag, 'It is a DPU, which MAAS powers through its host (MAAS 3.6 and later).', {
      api: 'is_dpu',
      default: false,
      writer: 'api',
      secrecy: 'public',
      felt: byHosts('changes how MAAS switches it on and off'),
      recordedSince: 2,
    }),
    specialFilesystems,
    manage: optional(set(choice(ASPECTS)), 'The recorded parts that OpenTofu manages too.', {
      local: true,
      default: [],
      writer: 'nobody',
      groupDefault: 'usual',
      secrecy: 'public',
      felt: ONLY_IN_CODE,
    }),
    ...provisioning,
    deploy: optional(deploy, 'The operating system to install, unless it is Deployed already.', {
      local: true,
      writer: 'nobody',
      secrecy: 'mayHoldSecret',
      felt: byHosts('installs the host when it is added, and releases the host when it is removed'),
    }),
  },
  identity: ['hostname'],
  resource: () => 'maas_machine',
  // System ids are random, so a stale one finds nothing; any other spelling lists every machine.
  importId: ({ id }) => id,
  resourceTypes: ['maas_machine'],
  matching: { marks: [{ attributes: ['mac'] }, 'identity'], idSpace: () => SYSTEM_IDS, stateId: 'same' },
  creation: byNobody('MAAS refuses a MAC that it knows, so it boots only a host that is new to it'),
  removal: byHosts(
    'frees the addresses and the name of the host, and MAAS takes it over at its next network boot',
    'usersOrNames',
  ),
  dependents: [
    { kind: 'vmHost', effect: 'refuses', via: 'machine' },
    { kind: 'interface', effect: 'deleted', via: 'parent' },
    { kind: 'disk', effect: 'deleted', via: 'parent' },
    { kind: 'raid', effect: 'deleted', via: 'parent' },
    { kind: 'volumeGroup', effect: 'deleted', via: 'parent' },
    { kind: 'bcache', effect: 'deleted', via: 'parent' },
    { kind: 'device', effect: 'deleted', via: 'machine' },
    { kind: 'deployment', effect: 'deleted', via: 'machine' },
    { kind: 'dhcpSnippet', effect: 'deleted', via: 'machine' },
  ],
  restore: { phase: 'machines' },
  check(object) {
    const { attrs, isNew, report } = object;
    if (isNew) checkNewMachine(object);
    if (object.resourceName !== undefined) {
      report('resourceName', "a machine's address comes from its group and key", 'remove resourceName');
    }
    checkUserData(attrs.deploy, (both) => report('deploy', `deploy has ${both}`, 'give one of the two'));
  },
});
