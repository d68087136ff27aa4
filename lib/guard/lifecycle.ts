import type { Comparison } from '../engine/compare';
import { fitLayout, misfitProblem } from '../engine/layouts';
import {
  debtsOf,
  hasReached,
  type Host,
  type Installation,
  type Stage,
} from '../engine/lifecycle-operations';
import type { Operation } from '../engine/operations';
import { systemIdOf } from '../engine/state-index';
import { addressesOf, type RawMachine } from '../maas';
import { setKeyOf } from '../model/deployment-sets';
import type { Entry } from '../model/entry';
import { DEPLOYED } from '../model/management';
import { refText } from '../model/object-ref';
import { some } from '../model/some';
import type { Image } from './maas-index';
import { blocked, destructive, disruptive, safe, verdict, type Reason, type Verdict } from './verdict';

/** The operations of a lifecycle command, with what the guard must know to rate them. */
export interface LifecycleSubject {
  readonly command: 'reinstall' | 'release' | 'decommission';
  readonly hosts: readonly Host[];
  readonly operations: readonly Operation[];
  /** MAAS's boot resources. A reinstall needs them. */
  readonly images?: readonly Image[];
  /** By system id: why MAAS cannot switch the host. */
  readonly powerFaults?: ReadonlyMap<string, string>;
}

type Reasons = (Reason | false | undefined)[];

const RELEASABLE = [
  'Allocated',
  'Reserved',
  'Broken',
  'Deploying',
  DEPLOYED,
  'Failed deployment',
  'Failed disk erasing',
  'Releasing failed',
  'Failed releasing',
];
const LEAVING = ['Releasing', 'Disk erasing', 'Ready'];

/** Rates all that a command does to one host. */
class HostGuard {
  private readonly status: string;

  constructor(
    private readonly comparison: Comparison,
    private readonly subject: LifecycleSubject,
    private readonly host: Host,
    private readonly raw: RawMachine | undefined,
  ) {
    this.status = raw?.status_name ?? '';
  }

  reasons(): Reason[] {
    const { raw, host, subject } = this;
    const isGone = !raw && subject.command !== 'decommission';
    const reasons: Reasons = isGone
      ? [blocked('lost', `MAAS does not have ${host.hostname}`, { remedy: 'see maastf drift' })]
      : [...subject.operations.flatMap((operation) => this.ofOperation(operation)), ...this.ofHost()];
    return reasons.filter((reason): reason is Reason => Boolean(reason));
  }

  private reached(stage: Stage): boolean {
    const startsOver =
      this.subject.operations[0]?.op === 'closeLifecycle' &&
      this.subject.operations[0].hosts.includes(this.host);
    return !startsOver && hasReached(debtsOf(this.comparison.journal, this.host), stage);
  }

  private ofHost(): Reasons {
    const { raw, host, comparison, subject } = this;
    const { snapshot, stateIndex } = comparison;
    if (subject.command === 'reinstall' && this.reached('installed'))
      return [safe('installed', 'an earlier run has installed it, and it is not installed again')];
    const vmHost = snapshot.vmHosts.find((one) => one.host?.system_id === host.id);
    const foreign = stateIndex
      .instances()
      .find((held) => held.owner === 'app' && systemIdOf(held) === host.id);
    return [
      raw?.locked &&
        blocked('locked', `${host.hostname} is locked`, {
          remedy: 'set locked: false and apply, or leave it out',
        }),
      vmHost &&
        blocked('hosts-vms', `it is the VM host ${vmHost.name}`, {
          remedy: 'move its VMs away, and remove the VM host first',
        }),
      foreign &&
        subject.command !== 'reinstall' &&
        blocked('own-resource', `your own resource ${foreign.address} holds it`, {
          remedy: 'take that out of the code first',
        }),
      !raw && safe('gone', 'MAAS no longer has it, so it only leaves state and the code'),
    ];
  }

  private ofOperation(operation: Operation): Reasons {
    const { id, key } = this.host;
    switch (operation.op) {
      case 'release':
        return operation.hosts.some((one) => one.id === id) ? this.ofRelease(operation.erase) : [];
      case 'install':
        return operation.hosts.flatMap((one) => (one.id === id ? this.ofInstall(one, operation.hosts) : []));
      case 'runCommand':
        return [
          operation.host.id === id &&
            safe('runs-command', `runs the ${operation.name} command on this computer`),
        ];
      case 'deleteWithHost':
        return operation.host.id === id ? this.ofDelete(operation.object) : [];
      case 'record':
        return operation.edits.flatMap((edit): Reasons => {
          if (edit.op === 'remove') return this.ofRemoval(this.comparison.expected.get(edit.kind, edit.key));
          if (edit.op !== 'set') return [];
          if (edit.kind === 'dnsRecord') return [this.ofSharedName(edit.key)];
          const isMark = edit.key === key && edit.attribute === 'released' && edit.value === true;
          return [
            isMark && safe('marked', 'marks it released, so that its deploy waits for maastf reinstall'),
          ];
        });
      // These keep state, the files and the journal true, and no host feels them.
      case 'editState':
      case 'import':
      case 'recordResults':
      case 'saveBaseline':
      case 'forgetBaseline':
      case 'setGroupSeries':
      case 'closeLifecycle':
        return [];
      default:
        throw new Error(`The guard has no rating for the operation ${operation.op}`);
    }
  }

  private ofRelease(erase: boolean): Reasons {
    const { raw, status, host, comparison } = this;
    const isRoll = host.task === 'reinstall';
    const refuse = (remedy: string): Reasons => [
      blocked('wrong-status', `${host.hostname} is ${status}`, { remedy }),
    ];
    if (isRoll && this.reached('installing') && [DEPLOYED, 'Deploying'].includes(status)) return [];
    if (isRoll && this.reached('released') && !this.reached('installing') && RELEASABLE.includes(status))
      return refuse(
        'somebody took it after the unfinished reinstall had released it: release it, or leave it out',
      );
    const isMarked = comparison.expected.get('machine', host.key)?.attrs.released && status === 'Ready';
    if (isRoll && !this.reached('releasing') && status !== DEPLOYED && !isMarked)
      return refuse('reinstall is for running and released hosts: give a spare deploy, and apply');
    if (!RELEASABLE.includes(status)) {
      const isBegun = this.reached('releasing');
      if (isBegun || (!erase && [...LEAVING, 'New'].includes(status)))
        return [safe('released', `it is ${status} already`)];
      if (status !== 'Ready') {
        const canSkip =
          this.subject.command === 'decommission' ? ', or delete it as it is with --no-erase' : '';
        return refuse(
          `MAAS releases and erases only a host that is Ready or in use: bring it there${canSkip}`,
        );
      }
    }
    const system = raw?.distro_series
      ? `${raw.osystem}/${raw.distro_series} and all that is on its disks`
      : 'all that is on its disks';
    const isErased = erase || comparison.snapshot.settings.get('enable_disk_erasing_on_release') === true;
    const automatic = (raw?.interface_set ?? []).flatMap(({ links = [] }) =>
      links.flatMap(({ mode, ip_address: ip }) => (mode === 'auto' && ip) || []),
    );
    const kept = this.subject.operations
      .flatMap((operation) => (operation.op === 'install' ? operation.hosts : []))
      .flatMap(({ id, addresses }) => (id === host.id ? addresses.map(({ ip }) => ip) : []));
    const freed = this.subject.command === 'decommission' ? [] : automatic.filter((ip) => !kept.includes(ip));
    const names = this.subject.command === 'decommission' ? [] : this.recordsListing(automatic);
    const devices = comparison.snapshot.devices
      .filter(({ parent }) => parent === host.id)
      .map(({ hostname }) => hostname);
    return [
      destructive(
        'releases',
        `${status === 'Ready' ? 'boots it' : 'powers it off'}${isErased ? ' and erases it' : ''}: it loses ${system}`,
      ),
      freed.length > 0 && destructive('frees-addresses', `frees its automatic address ${some(freed)}`),
      names.length > 0 &&
        destructive(
          'name-loses-address',
          `MAAS takes its automatic address out of the DNS record ${some(names)}`,
        ),
      devices.length > 0 && destructive('device-deleted', `MAAS deletes its device ${some(devices)}`),
    ];
  }

  private recordsListing(addresses: readonly string[]): string[] {
    return this.comparison.live
      .all('dnsRecord')
      .flatMap(({ key, attrs }) => (attrs.data.split(' ').some((ip) => addresses.includes(ip)) ? key : []));
  }

  private missingImage(series: string): Reason | false {
    const cpuOf = (architecture: unknown): string => String(architecture).split('/')[0];
    const cpu = cpuOf(Reflect.get(this.raw ?? {}, 'architecture'));
    // MAAS takes a release without its operating system, and lists an uploaded image by its name alone.
    const isThere = this.subject.images?.some(
      ({ name, architecture }) =>
        cpuOf(architecture) === cpu &&
        (name === series || name.endsWith(`/${series}`) || series === `custom/${name}`),
    );
    const remedy = 'choose another series, or select this one and wait until MAAS has imported it';
    return !isThere && blocked('no-image', `MAAS has no image of ${series} for ${cpu}`, { remedy });
  }

  private ofInstall({ form, addresses, layout }: Installation, batch: readonly Host[]): Reasons {
    const { raw, host, comparison, subject } = this;
    const machine = comparison.expected.get('machine', host.key);
    if (!raw || !machine) return [];
    if (this.reached('installing') && [DEPLOYED, 'Deploying'].includes(this.status))
      return [
        safe('installed', `an earlier run deployed it, and it is ${this.status}: it is not installed again`),
      ];
    const series = String(form.distro_series ?? comparison.snapshot.settings.get('default_distro_series'));
    const fit = fitLayout(comparison, machine, raw);
    const misfit = fit && 'misfit' in fit ? misfitProblem(machine, fit.misfit) : undefined;
    const pending = fit && 'layout' in fit ? fit.pending : undefined;
    const lacking = layout?.interfaces?.flatMap(({ vlan, links }) => [
      ...(vlan === undefined || comparison.live.get('vlan', vlan) ? [] : [`vlan ${vlan}`]),
      ...links.flatMap(({ subnet }) => (comparison.live.get('subnet', subnet) ? [] : `subnet ${subnet}`)),
    ]);
    const taken = (layout?.interfaces ?? [])
      .flatMap(({ links }) => links.flatMap(({ ip }) => ip ?? []))
      .filter((ip) =>
        [...comparison.snapshot.machines, ...comparison.snapshot.devices].some(
          (node) => node !== raw && addressesOf(node).includes(ip),
        ),
      );
    const fault = subject.powerFaults?.get(host.id);
    const others = batch.filter(({ id }) => id !== host.id).map(({ hostname }) => hostname);
    const userData =
      form.user_data === undefined ? 'no user data, since the code has none' : 'the user data of the code';
    return [
      disruptive(
        'deploys',
        `installs ${series} with ${userData}${others.length > 0 ? `, together with ${some(others)}` : ''}`,
      ),
      pending !== undefined &&
        disruptive('lays-out', `lays it out anew as ${machine.attrs.layout}, and would ${pending} first`),
      addresses.length > 0 &&
        safe('keeps-addresses', `keeps ${some(addresses.map(({ ip }) => ip))}, which becomes static`),
      raw.power_type === 'manual' &&
        disruptive('manual-power', 'its power is manual: restart it from the network when it is Deploying'),
      this.missingImage(series),
      fault !== undefined &&
        blocked('no-power', `MAAS cannot switch it: ${fault}`, {
          remedy: 'put its BMC or its power settings right',
        }),
      !raw.power_type && blocked('no-power', 'it has no power type', { remedy: 'give it power, and apply' }),
      misfit && blocked('misfit', misfit.message, { remedy: misfit.remedy }),
      Boolean(lacking?.length) &&
        blocked('not-applied', `MAAS has no ${some(lacking ?? [])} yet`, {
          remedy: 'run maastf apply first',
        }),
      taken.length > 0 &&
        blocked('address-in-use', `another host has ${some(taken)}`, { remedy: 'give this one another ip' }),
    ];
  }

  private ofDelete(object: { readonly kind: Entry['kind']; readonly key: string }): Reasons {
    if (object.kind !== 'machine')
      return [destructive('name-deleted', `deletes ${object.kind} ${object.key}`)];
    const addresses = this.raw ? addressesOf(this.raw) : [];
    const isErased = this.subject.operations.some(({ op }) => op === 'release');
    return [
      destructive(
        'machine-deleted',
        `deletes it from MAAS and from the code${addresses.length > 0 ? `, and frees ${some(addresses)}` : ''}`,
      ),
      !isErased && disruptive('not-erased', 'its disks keep their data, and it is not switched off'),
    ];
  }

  private ofSharedName(key: string): Reason | false {
    const listed = this.recordsListing(this.raw ? addressesOf(this.raw) : []);
    return (
      listed.includes(key) && destructive('name-loses-address', `takes its address out of dnsRecord ${key}`)
    );
  }

  private ofRemoval(entry: Entry | undefined): Reasons {
    const { stateIndex, inventory, declared } = this.comparison;
    const { key, id } = this.host;
    if (entry?.kind === 'machine' && entry.key === key && inventory?.sourceOf('machine', key)?.readOnly)
      return [
        blocked('read-only', 'it is in a workbook, which maastf never edits', {
          remedy: 'save its sheet as a CSV file',
        }),
      ];
    if (
      entry?.kind !== 'deployment' ||
      (entry.attrs.machine !== key && (stateIndex.idOf(entry) ?? entry.id) !== id)
    )
      return [];
    if (setKeyOf(entry) !== undefined) {
      const remedy =
        'lower the count and apply; or release it in MAAS and run maastf pull, after which apply takes another host';
      return [blocked('counted', `it is one of the hosts of deployment ${setKeyOf(entry)}`, { remedy })];
    }
    const isInApp = declared.get(entry.kind, entry.key) && !inventory?.sourceOf(entry.kind, entry.key);
    return [
      isInApp
        ? blocked('in-app', `the app's deployment ${entry.key} would install a host again`, {
            remedy: 'take that out of the code, and apply',
          })
        : safe('deployment-removed', `takes deployment ${entry.key} out of the code`),
    ];
  }
}

/** One verdict for each host of a lifecycle command. It reads nothing and writes nothing. */
export function judgeLifecycle(comparison: Comparison, subject: LifecycleSubject): Verdict[] {
  const raws = new Map(comparison.snapshot.machines.map((raw) => [raw.system_id, raw]));
  const addresses = new Map(
    comparison.stateIndex.resources.map((resource) => [refText(resource), resource.address]),
  );
  const action = ({ reinstall: 'replace', release: 'update', decommission: 'delete' } as const)[
    subject.command
  ];
  return subject.hosts.map((host) => {
    const ref = { kind: 'machine', key: host.key } as const;
    const raw = raws.get(host.id);
    const address = addresses.get(refText(ref));
    return verdict({
      ...ref,
      address: address ?? refText(ref),
      stack: host.stack,
      action,
      via: 'api',
      reasons: new HostGuard(comparison, subject, host, raw).reasons(),
      edits: [],
      machine: { hostname: host.hostname, status: raw?.status_name, address },
    });
  });
}
