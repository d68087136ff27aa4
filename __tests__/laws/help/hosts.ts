import type { Help, HelpByKind } from '.';
import { ELSEWHERE, HOST_FABRIC, HOST_SUBNETS, SINGLES, STATIC_LINKS } from '../addresses';
import { machineOf, ownKey, valueOf, type Declared, type Values } from '../code';
import type { Draw } from '../draw';
import { awkwardText, PASSWORD } from '../values';

const [UNTAGGED, TAGGED] = [`${HOST_FABRIC}/0`, `${HOST_FABRIC}/14`];
const isRunning = ({ data }: Declared) => data.status === 'Deployed';
const isReady = ({ data }: Declared) => data.status === 'Ready';

/** NICs and disks are edited on hosts that manage them, and the other hosts are deployed. */
const isBench = (machine?: Declared) => machine !== undefined && isReady(machine) && 'manage' in machine.data;

function spareHost(draw: Draw) {
  const suits = (one: Declared) => isSpare(draw, one) && !draw.isTaken(one);
  return draw.random.pick(draw.all('machine').filter(suits));
}

function isSpare(draw: Draw, machine: Declared) {
  const { manage, deploy, architecture, minKernel } = machine.data;
  return isReady(machine) && !manage && !deploy && !architecture && !minKernel && !draw.isReferredTo(machine);
}

function staticAddress(draw: Draw, subnet: string) {
  return draw.freeAddress(HOST_SUBNETS[subnet as keyof typeof HOST_SUBNETS].cidr, STATIC_LINKS);
}

const installation = (draw: Draw) => ({
  series: 'noble',
  ...(draw.random.chance(50) && { userData: `#cloud-config\nruncmd: ['echo \${HOME} é ${draw.name()}']\n` }),
});

const addNic = (draw: Draw, machine: Declared, vlan = UNTAGGED) =>
  ownKey(draw.add('interface', machine.key, draw.name(), { mac: draw.mac(), vlan }));

function addDisk(draw: Draw, machine: Declared, values: Values = {}) {
  const name = draw.name();
  return ownKey(
    draw.add('disk', machine.key, name, { sizeGB: 100, idPath: `/dev/disk/by-id/${name}`, ...values }),
  );
}

function addBond(draw: Draw, machine: Declared, size = 2) {
  const parents = Array.from({ length: size }, () => addNic(draw, machine));
  return draw.add('interface', machine.key, draw.name(), { type: 'bond', parents, vlan: UNTAGGED });
}

function addRaid(draw: Draw, machine: Declared) {
  return draw.add('raid', machine.key, draw.name(), {
    level: '1',
    members: [0, 1].map(() => addDisk(draw, machine)),
  });
}

const addVolumeGroup = (draw: Draw, machine: Declared) =>
  draw.add('volumeGroup', machine.key, draw.name(), { members: [addDisk(draw, machine)] });

const isBootNic = ({ data, parent }: Declared) => data.mac !== undefined && data.mac === parent!.data.mac;
const hasLinks = (draw: Draw, nic: Declared) =>
  [draw.before, draw.code].some((code) => code.children('link', nic).length > 0);

function isMember(draw: Draw, disk: Declared) {
  const groups = [draw.before, draw.code].flatMap((code) => [
    ...code.children('raid', disk.parent),
    ...code.children('volumeGroup', disk.parent),
    ...code.children('bcache', disk.parent),
  ]);
  return groups.some(({ data }) =>
    [data.members, data.spares, data.backing, data.cache].flat().includes(valueOf(disk, 'name')),
  );
}

/** A part of a running host is edited at times too, which the guard must block. */
const isOnBench = (draw: Draw, part: Declared) => {
  const machine = machineOf(part)!;
  return (
    isBench(machine) || (part.data.id !== undefined && 'manage' in machine.data && draw.random.chance(5))
  );
};

/** MAAS splits the tags of a NIC, a disk or a VM host at commas and spaces. */
const labels = (draw: Draw) => draw.random.some([draw.name(), `${draw.name()}-é`]);

const filesystem: Help = {
  values: { name: (draw) => draw.name(), fsType: (draw) => draw.random.pick(['ext4', 'xfs']) },
  related: {
    mountPoint: (draw, { data }) => ({ fsType: data.fsType ?? 'ext4', mountPoint: `/srv/${draw.name()}` }),
    mountOptions: (draw, { data }) => ({
      fsType: data.fsType ?? 'ext4',
      mountPoint: data.mountPoint ?? `/srv/${draw.name()}`,
      mountOptions: data.mountOptions === 'noatime' ? 'ro,nodev' : 'noatime',
    }),
  },
  canClear: (_, { data }, attribute) =>
    !(attribute === 'fsType' && data.mountPoint) && !(attribute === 'mountPoint' && data.mountOptions),
};

const oneMoreDisk = (attribute: string) => (draw: Draw, group: Declared) => ({
  [attribute]: [...(group.data[attribute] ?? []), addDisk(draw, group.parent!)],
});

/** A deployment sets or clears these, and MAAS takes annotations only from the owner. */
const WHILE_RUNNING = ['annotations', 'ephemeral', 'hardwareSync', 'kernelCrashDump'];

const host: Help = {
  values: {
    annotations: (draw) => ({ team: draw.name(), 'a.b-c': awkwardText(draw) }),
    tags(draw) {
      const manual = draw.all('tag').filter((tag) => !tag.data.definition && !draw.isTaken(tag));
      return manual.length > 0 ? draw.random.some(manual).map(({ key }) => key) : undefined;
    },
  },
};

export const hosts: HelpByKind = {
  machine: {
    alsoEdits: ['deploy'],
    start(draw, _, wanted) {
      const machine = draw.add('machine', undefined, draw.name(), { mac: draw.mac() });
      const shape = wanted === 'deploy' ? 'spare' : draw.random.pick(['spare', 'bench', 'deployed', 'wired']);
      if (shape === 'bench') draw.set(machine, { manage: ['interfaces', 'storage'] });
      if (shape === 'spare' || shape === 'bench' || !draw.can.has('deploys')) return machine;
      draw.set(machine, { deploy: installation(draw), ip: staticAddress(draw, 'law-hosts') });
      if (shape === 'wired') {
        draw.add('link', addBond(draw, machine).key, 'law-storage', {
          mode: 'static',
          ip: staticAddress(draw, 'law-storage'),
        });
        draw.set(addRaid(draw, machine), { fsType: 'ext4', mountPoint: '/srv' });
      }
      return machine;
    },
    notAtCreation: ['deploy', 'architecture', 'minKernel', 'specialFilesystems', 'isDpu', ...WHILE_RUNNING],
    alone: ['deploy'],
    values: {
      ...host.values,
      architecture: () => 'arm64/generic',
      minKernel: () => 'ga-24.04',
      specialFilesystems: (draw) => [
        { fsType: 'tmpfs', mountPoint: `/${draw.name()}`, mountOptions: 'size=1G' },
      ],
      power: (draw) =>
        draw.can.has('simulated')
          ? {
              type: draw.random.pick(['ipmi', 'redfish']),
              address: draw.freeAddress(ELSEWHERE, SINGLES),
              user: draw.name(),
              password: PASSWORD,
            }
          : undefined,
    },
    related: {
      deploy: (draw, machine) =>
        draw.can.has('deploys') && isSpare(draw, machine) ? { deploy: installation(draw) } : undefined,
    },
    canEdit(draw, machine, attribute) {
      if (attribute === 'locked') return isRunning(machine);
      if (attribute === 'isDpu') return false;
      if (WHILE_RUNNING.includes(attribute)) return isRunning(machine) && !machine.data.locked;
      if (/^(architecture|minKernel|specialFilesystems)$/.test(attribute)) return isBench(machine);
      return !machine.data.locked || draw.random.chance(10);
    },
    canRemove: (draw, machine) =>
      !machine.data.locked && (!isBench(machine) || draw.all('machine').filter(isBench).length > 2),
  },

  interface: {
    fits: (_, machine) => isBench(machine),
    start(draw, machine, wanted = '') {
      const type =
        /^(bond|bridge)/.exec(wanted)?.[1] ?? (/^(type|parents)$/.test(wanted) ? 'bond' : undefined);
      const drawn = type ?? (wanted ? 'physical' : draw.random.pick(['physical', 'bond', 'bridge', 'vlan']));
      if (drawn === 'bond') return addBond(draw, machine, wanted === 'type' ? 1 : 2);
      const nic = addNic(draw, machine);
      if (drawn === 'physical') return draw.code.get('interface', `${machine.key}/${nic}`);
      const [name, vlan] = drawn === 'vlan' ? [`${nic}.14`, TAGGED] : [draw.name(), UNTAGGED];
      return draw.add('interface', machine.key, name, { type: drawn, parents: [nic], vlan });
    },
    alone: ['type', 'parents'],
    values: {
      tags: labels,
      name: (draw) => draw.name(),
      vlan: (draw) => draw.random.pick([UNTAGGED, TAGGED]),
    },
    related: {
      parents: (draw, { data, parent }) =>
        data.type === 'bond' ? { parents: [...data.parents, addNic(draw, parent!)] } : undefined,
      type(_, { data }) {
        if (!/^(bond|bridge)$/.test(data.type) || data.parents.length !== 1) return undefined;
        const ofOldType = Object.keys(data).filter((name) => name.startsWith(data.type));
        return {
          type: data.type === 'bond' ? 'bridge' : 'bond',
          ...Object.fromEntries(ofOldType.map((name) => [name, null])),
        };
      },
    },
    canEdit(draw, nic, attribute) {
      const type = valueOf(nic, 'type');
      if (!isOnBench(draw, nic) || isBootNic(nic)) return false;
      if (/^(bond|bridge)/.test(attribute)) return attribute.startsWith(type);
      if (attribute === 'enabled')
        return type === 'physical' && !draw.isReferredTo(nic) && !hasLinks(draw, nic);
      if (/^(tags|mtu|acceptRa)$/.test(attribute)) return !draw.isReferredTo(nic);
      const isFree = !draw.isReferredTo(nic) && !hasLinks(draw, nic);
      return isFree && (attribute === 'vlan' ? type === 'physical' : type !== 'vlan');
    },
    canRemove: (draw, nic) => isOnBench(draw, nic) && !isBootNic(nic),
  },

  link: {
    makesItsParent: true,
    start(draw, _, wanted) {
      const machine = draw.random.pick(
        draw.all('machine').filter((one) => isBench(one) && draw.canNestIn('interface', one)),
      );
      if (!machine) return undefined;
      const isStatic = wanted === 'ip' || draw.random.chance(50);
      const values = isStatic ? { mode: 'static', ip: staticAddress(draw, 'law-hosts') } : {};
      return draw.add('link', `${machine.key}/${addNic(draw, machine)}`, 'law-hosts', values);
    },
    notAtCreation: ['subnet'],
    values: {
      ip: (draw, link) =>
        link.data.mode === 'static' ? staticAddress(draw, valueOf(link, 'subnet')) : undefined,
    },
    related: {
      subnet(draw, link) {
        const subnet = valueOf(link, 'subnet') === 'law-hosts' ? 'law-storage' : 'law-hosts';
        return { subnet, ...(link.data.mode === 'static' && { ip: staticAddress(draw, subnet) }) };
      },
      mode(draw, link) {
        const modes = link.data.defaultGateway ? ['auto', 'static'] : ['auto', 'static', 'dhcp', 'link_up'];
        const mode = draw.random.pick(modes.filter((one) => one !== valueOf(link, 'mode')));
        return { mode, ip: mode === 'static' ? staticAddress(draw, valueOf(link, 'subnet')) : null };
      },
    },
    canEdit(draw, link, attribute) {
      if (!isOnBench(draw, link) || isBootNic(link.parent!)) return false;
      if (attribute !== 'defaultGateway' || link.data.defaultGateway) return true;
      const others = [draw.before, draw.code]
        .flatMap((code) => code.all('link'))
        .filter((one) => machineOf(one)!.key === machineOf(link)!.key);
      return /^(auto|static)$/.test(valueOf(link, 'mode')) && !others.some(({ data }) => data.defaultGateway);
    },
    canClear: (_, { data }, attribute) => attribute !== 'mode' || !data.ip,
    canRemove: (draw, link) => isOnBench(draw, link) && !isBootNic(link.parent!),
  },

  disk: {
    fits: (_, machine) => isBench(machine),
    start(draw, machine, wanted) {
      const bySerial = wanted ? /^(model|serial)$/.test(wanted) : draw.random.chance(30);
      const name = addDisk(
        draw,
        machine,
        bySerial ? { idPath: null, model: draw.name(), serial: draw.name() } : {},
      );
      return draw.code.get('disk', `${machine.key}/${name}`);
    },
    notAtCreation: ['boot'],
    values: {
      name: (draw) => draw.name(),
      tags: labels,
      sizeGB: (draw) => draw.random.integer(50, 500),
      blockSize: (draw) => draw.random.pick([512, 4096]),
      idPath: (draw, { data }) => data.idPath && `/dev/disk/by-id/${draw.name()}`,
      model: (draw, { data }) => data.model && draw.name(),
      serial: (draw, { data }) => data.serial && draw.name(),
      partitions: (draw) =>
        draw.random.some([{ sizeGB: 5 }, { sizeGB: 10, fsType: 'ext4', mountPoint: `/srv/${draw.name()}` }]),
    },
    related: {
      boot(draw, disk) {
        const now = draw.code.children('disk', disk.parent).filter(({ data }) => data.boot);
        if (now.some((other) => other === disk || draw.isTaken(other))) return undefined;
        for (const other of now) draw.set(other, { boot: null });
        return { boot: true };
      },
    },
    canEdit: (draw, disk) => isOnBench(draw, disk) && !isMember(draw, disk) && ownKey(disk).startsWith('law'),
    canRemove: (draw, disk) => isOnBench(draw, disk) && !isMember(draw, disk) && !disk.data.boot,
  },

  raid: {
    ...filesystem,
    fits: (_, machine) => isBench(machine),
    start: addRaid,
    related: { ...filesystem.related, members: oneMoreDisk('members'), spares: oneMoreDisk('spares') },
    canEdit: isOnBench,
    canRemove: isOnBench,
  },

  volumeGroup: {
    fits: (_, machine) => isBench(machine),
    start: addVolumeGroup,
    values: { name: (draw) => draw.name() },
    related: { members: oneMoreDisk('members') },
    canEdit: isOnBench,
    canRemove: isOnBench,
  },

  logicalVolume: {
    ...filesystem,
    fits: (draw, group) => isBench(group.parent) && draw.code.children('logicalVolume', group).length < 4,
    values: { ...filesystem.values, sizeGB: (draw) => draw.random.integer(5, 20) },
    canEdit: isOnBench,
    canRemove: isOnBench,
  },

  deployment: {
    needs: 'deploys',
    start(draw) {
      const machine = spareHost(draw);
      if (!machine) return undefined;
      // A tag that one host has leaves MAAS no choice, so two runs can be compared.
      const tags = draw.random.chance(50) ? [draw.add('tag', undefined, draw.name(), {}).key] : undefined;
      draw.set(machine, tags ? { tags: [...(machine.data.tags ?? []), ...tags] } : {});
      return draw.add('deployment', undefined, draw.name(), {
        ...(tags ? { tags } : { machine: machine.key }),
        ...installation(draw),
      });
    },
  },

  vmHost: {
    needs: 'simulated',
    start(draw, _, wanted) {
      const machine = wanted === 'machine' ? spareHost(draw) : undefined;
      if (machine) draw.set(machine, {});
      const values = machine
        ? { type: 'virsh', machine: machine.key }
        : wanted === 'project'
          ? { type: 'lxd', address: `https://${draw.name()}.invalid:8443` }
          : { type: 'virsh', address: `qemu+ssh://${draw.name()}.invalid/system` };
      return draw.add('vmHost', undefined, draw.name(), values);
    },
    notAtCreation: ['machine'],
    alone: ['type', 'machine'],
    values: {
      tags: labels,
      address: (draw, { data }) => data.address?.replace(/law\w+/, draw.name()),
      project: (draw, { data }) => (data.type === 'lxd' ? draw.name() : undefined),
    },
    related: {
      type: (draw, { data }) =>
        data.type === 'virsh' && data.address
          ? { type: 'lxd', address: `https://${draw.name()}.invalid:8443` }
          : undefined,
      machine(draw, { data }) {
        const machine = data.machine && spareHost(draw);
        if (machine) draw.set(machine, {});
        return machine && { machine: machine.key };
      },
    },
    canEdit: (draw, vmHost, attribute) =>
      !/^(type|machine|project)$/.test(attribute) || !draw.isReferredTo(vmHost),
  },

  device: {
    notAtCreation: ['nics'],
    alone: ['macs', 'nics'],
    values: {
      ...host.values,
      nics: (draw, { data }) => data.macs.map((mac: string) => ({ name: draw.name(), mac })),
      // MAAS deletes a device when its parent is released, and no bench is.
      machine: (draw) =>
        draw.random.pick(draw.all('machine').filter((one) => isBench(one) && !draw.isTaken(one)))?.key,
    },
  },

  bcache: {
    fits: (_, machine) => isBench(machine),
    start: (draw, machine) =>
      draw.add('bcache', machine.key, draw.name(), {
        backing: addDisk(draw, machine),
        cache: addDisk(draw, machine),
      }),
    values: { name: (draw) => draw.name() },
    canEdit: isOnBench,
  },

  vm: {
    needs: 'simulated',
    canEdit: (draw, vm, attribute) =>
      attribute !== 'annotations' && (attribute !== 'locked' || isRunning(vm) || draw.random.chance(20)),
    values: {
      ...host.values,
      host: (draw) => draw.random.pick(draw.all('vmHost').filter((one) => !draw.isTaken(one)))?.key,
      cores: (draw) => draw.random.integer(1, 2),
      memoryMiB: (draw) => draw.random.pick([2048, 4096]),
    },
  },
};
