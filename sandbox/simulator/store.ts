import { createHash } from 'node:crypto';
import { found } from './errors';
import type * as t from './types';

export class Sequence {
  constructor(private last = 0) {}

  next(): number {
    return ++this.last;
  }

  /** Notes an id that is in use. */
  saw(id: number): void {
    this.last = Math.max(this.last, id);
  }
}

/** Rows in the order of their arrival, with ids that are never reused. */
export class Table<T extends { id: number }> {
  readonly ids = new Sequence();
  private readonly rows = new Map<number, T>();

  /** @param model The name that MAAS gives in a 404. */
  constructor(private readonly model: string) {}

  all(): T[] {
    return [...this.rows.values()];
  }

  byId(id: number | string): T | undefined {
    return this.rows.get(Number(id));
  }

  /** By id or by name, as MAAS's specifiers allow. */
  lookup(key: number | string): T | undefined {
    return this.byId(key) ?? this.all().find((row) => 'name' in row && row.name === key);
  }

  get(key: number | string): T {
    return found(this.lookup(key), this.model);
  }

  /** Adds a row that has its id already. */
  put(row: T): T {
    this.ids.saw(row.id);
    this.rows.set(row.id, row);
    return row;
  }

  save(values: Omit<T, 'id'>, existing?: T): T {
    return existing ? Object.assign(existing, values) : this.put({ ...values, id: this.ids.next() } as T);
  }

  delete(row: T): void {
    this.rows.delete(row.id);
  }

  deleteWhere(test: (row: T) => boolean): void {
    for (const row of this.all().filter(test)) this.delete(row);
  }
}

/** What lies outside MAAS's database, and so outlives a reinstall. */
export interface Surroundings {
  /** Whether work in progress ends by the next request. */
  auto: boolean;
  /** Without a connected rack, whatever needs a BMC answers 503. */
  racksConnected: boolean;
  /** Without installer templates, a deployment to disk answers 400. */
  installerTemplates: boolean;
  /** Whether a commissioning finds cores, memory and a disk on a machine that has none. */
  commissioningFindsHardware: boolean;
  /** Until MAAS has read the index of a boot source, it refuses a selection from it. */
  bootIndexesRead: boolean;
  equipment: { nics: string[]; disks: { name: string; size: number; tags?: string[] }[] };
  /** The system ids that the next nodes of each hostname get, in order. */
  readonly systemIds: Map<string, string[]>;
  readonly actions: t.HardwareAction[];
}

export const defaultSurroundings = (): Surroundings => ({
  auto: true,
  racksConnected: true,
  installerTemplates: true,
  commissioningFindsHardware: true,
  bootIndexesRead: true,
  equipment: { nics: [], disks: [] },
  systemIds: new Map(),
  actions: [],
});

const SYSTEM_ID_LETTERS = '34678abcdefghkmnpqrstwxy';

/** Everything that one MAAS holds. */
export class Store {
  readonly fabrics = new Table<t.Fabric>('Fabric');
  readonly vlans = new Table<t.Vlan>('VLAN');
  readonly spaces = new Table<t.Named>('Space');
  readonly subnets = new Table<t.Subnet>('Subnet');
  readonly ranges = new Table<t.IpRange>('IPRange');
  readonly routes = new Table<t.StaticRoute>('StaticRoute');
  readonly addresses = new Table<t.Address>('StaticIPAddress');
  readonly reservedIps = new Table<t.ReservedIp>('ReservedIP');
  readonly snippets = new Table<t.DhcpSnippet>('DHCPSnippet');
  readonly domains = new Table<t.Domain>('Domain');
  readonly dnsNames = new Table<t.DnsName>('DNSResource');
  readonly dnsRecords = new Table<t.DnsRecord>('DNSData');
  readonly zones = new Table<t.Named>('Zone');
  readonly pools = new Table<t.Named>('ResourcePool');
  readonly sshKeys = new Table<t.SshKey>('SSHKey');
  readonly sslKeys = new Table<t.SslKey>('SSLKey');
  readonly repositories = new Table<t.Repository>('PackageRepository');
  readonly scripts = new Table<t.Script>('Script');
  readonly bootSources = new Table<t.BootSource>('BootSource');
  readonly selections = new Table<t.Selection>('BootSourceSelection');
  readonly images = new Table<t.Image>('BootResource');
  readonly pods = new Table<t.Pod>('Pod');
  readonly nodes = new Map<string, t.Node>();
  readonly config = new Map<string, unknown>();
  readonly fixedLists = new Map<string, unknown[]>();
  tags: t.Tag[] = [];
  users: t.User[] = [];
  licenseKeys: t.LicenseKey[] = [];

  readonly ids = {
    nic: new Sequence(),
    disk: new Sequence(),
    partition: new Sequence(),
    group: new Sequence(),
    revision: new Sequence(),
    scriptSet: new Sequence(),
    vm: new Sequence(),
  };

  /** For each busy machine, what happens when its host is done. */
  readonly pending = new Map<t.Node, () => void>();
  /** Releases whose selection changed since the last image sync. */
  readonly staleImages = new Set<string>();
  /** The place of each loaded VLAN in its space's list, which MAAS does not sort. */
  readonly vlanOrder = new Map<number, number>();
  /** Makes generated ids repeatable, yet different from those of another installation. */
  seed = '';

  private readonly usedSystemIds = new Set<string>();
  private readonly uuids = new Sequence();

  constructor(
    readonly version: { version: string },
    readonly admin: t.User,
    readonly surroundings: Surroundings,
  ) {}

  /** Whether this is MAAS 3.`minor` or later. */
  since(minor: number): boolean {
    const [x, y] = this.version.version.split('.').map((part) => parseInt(part));
    return x > 3 || (x === 3 && y >= minor);
  }

  addNode(node: t.Node): t.Node {
    this.usedSystemIds.add(node.fields.system_id);
    this.nodes.set(node.fields.system_id, node);
    return node;
  }

  allNodes(): t.Node[] {
    return [...this.nodes.values()];
  }

  allNics(): t.Nic[] {
    return this.allNodes().flatMap((node) => node.nics);
  }

  digest(subject: string): Buffer {
    return createHash('sha256').update(`${this.seed} ${subject}`).digest();
  }

  newSystemId(hostname: string): string {
    const chosen = this.surroundings.systemIds.get(hostname)?.shift();
    if (chosen) return chosen;
    for (let attempt = 0; ; attempt++) {
      const bytes = [...this.digest(`${hostname} ${attempt}`).subarray(0, 6)];
      const id = bytes.map((byte) => SYSTEM_ID_LETTERS[byte % SYSTEM_ID_LETTERS.length]).join('');
      if (!this.usedSystemIds.has(id)) return id;
    }
  }

  newUuid(): string {
    const hex = this.digest(`uuid ${this.uuids.next()}`).toString('hex', 0, 16);
    return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  }
}

/** The built-in fabric, zone or pool, which is the oldest. */
export function builtIn<T extends { id: number }>(table: Table<T>): T {
  return table.all().reduce((oldest, row) => (row.id < oldest.id ? row : oldest));
}

export const byId = (a: { id: number }, b: { id: number }): number => a.id - b.id;
