import { compareIps, isBetween, parseIp, parseNetwork } from '../../model/address';
import { bmcAddress } from '../../model/bmc';
import { groupBy } from '../../model/group-by';
import type { Fetcher } from '../adapter';
import { fixedAddresses, linksOf } from '../adapters/nodes';
import type { MaasClient } from '../client';
import { asksTooMuch, MaasError, unless } from '../errors';
import type { RawMachine, RawParameters, RawSubnet } from '../replies';
import { filterKey, query, scopeQueries, type MachineFilter } from './filter';
import { PAGE_TIMEOUT_MS, SMALL_PAGE, type RequestQueue } from './pages';
import { shareEqualParts } from './share';

type PowerList = Readonly<Record<string, RawParameters | undefined>>;

/** A line of `subnets/ID/?op=ip_addresses`. */
interface Allocation {
  readonly ip: string;
  readonly node_summary?: { readonly system_id: string; readonly hostname: string };
}

/** MAAS refuses to filter by anything else. */
const MAC = /^[\da-f]{2}(:[\da-f]{2}){5}$/i;
const POWER_LIST = 'machines/?op=power_parameters';
/** The most ids that one query leaves out. Its URL is then 3 kB long, and nginx takes 8 kB. */
const MOST_EXCLUDED = 200;

function spanTest(firstText: string, lastText: string): (address: string) => boolean {
  const [first, last] = [parseIp(firstText), parseIp(lastText)];
  return (text) => {
    const ip = parseIp(text);
    return Boolean(ip && first && last && isBetween(ip, first, last));
  };
}

export interface ReaderListener {
  /** A request for machines is about to be sent. */
  onRequest(): void;
  onProgress?(message: string): void;
}

/** Gathers machines and their power parameters. It asks for each machine once. */
export class MachineReader {
  /** By system id. */
  readonly machines = new Map<string, RawMachine>();
  readonly power: Record<string, RawParameters | undefined> = {};
  /** The system ids that were asked for, whether MAAS had them or not. */
  readonly asked = new Set<string>();
  hasReadAll = false;
  private powerList?: Promise<PowerList>;
  /** By the id of the subnet. */
  private readonly addressLists = new Map<number, Promise<Allocation[] | undefined>>();

  constructor(
    private readonly client: MaasClient,
    private readonly queue: RequestQueue,
    private readonly list: Fetcher['list'],
    private readonly listener: ReaderListener,
  ) {}

  /** Reads every machine that passes any of the filters, and maybe others. */
  async read(filters: readonly MachineFilter[]): Promise<void> {
    if (filters.some(({ by }) => by === 'all')) await this.readAll();
    const valuesOf = (wanted: 'id' | 'hostname' | 'mac'): string[] => [
      ...new Set(filters.flatMap((filter) => (filter.by === wanted ? filter.value : []))),
    ];
    await this.readIds(valuesOf('id'));
    if (this.hasReadAll) return;
    const hostnames = new Set([...this.machines.values()].map(({ hostname }) => hostname));
    await Promise.all([
      this.readBy(
        'hostname',
        valuesOf('hostname').filter((name) => !hostnames.has(name)),
      ),
      this.readBy(
        'mac_address',
        valuesOf('mac').filter((mac) => MAC.test(mac)),
      ),
    ]);
    const distinct = new Map(filters.map((filter) => [filterKey(filter), filter]));
    for (const filter of distinct.values()) if (!this.hasReadAll) await this.readMembers(filter);
  }

  /** Settles what has changed between two requests. Call it last. */
  async finish(): Promise<void> {
    const rivals = this.rivals();
    for (const id of rivals) this.machines.delete(id);
    await this.readBy('id', rivals);
    // A machine that no page had is gone, or hidden by access rules. Only a hidden one still has power parameters.
    const doubtful = [...this.asked].filter((id) => !this.machines.has(id) || !(id in this.power));
    for (const id of doubtful) delete this.power[id];
    await this.queue.inPages(doubtful, async (ids) => {
      const reply = await this.getPower(`${POWER_LIST}&${query('id', ids)}`);
      for (const id of ids.filter((one) => one in reply)) this.power[id] = reply[id];
    });
  }

  /** The power list has every machine, whatever its status or power type, at a fifteenth of the listing's cost. */
  private async readAll(): Promise<void> {
    if (this.hasReadAll) return;
    this.hasReadAll = true;
    const ids = Object.keys(Object.assign(this.power, await this.wholePowerList()));
    if (ids.length > SMALL_PAGE || !(await this.tryAtOnce(''))) await this.readIds(ids);
    for (const id of ids) this.asked.add(id);
  }

  private async readMembers(filter: MachineFilter): Promise<void> {
    switch (filter.by) {
      case 'zone':
      case 'pool':
      case 'domain':
        return this.readFiltered(query(filter.by, [filter.value]));
      case 'tag':
        return this.readFiltered(query('tags', [filter.value]));
      case 'subnet':
      case 'vlan':
        return this.readFiltered(query(`${filter.by}s`, [`id:${filter.value}`]));
      case 'bmc':
        return this.readIds(
          await this.withBmc((address) => bmcAddress(address) === bmcAddress(filter.value)),
        );
      case 'bmcAddresses':
        return this.readIds(await this.withBmc(spanTest(...filter.value)));
      case 'nicAddresses':
        return this.readIds(await this.holdersBetween(...filter.value));
      case 'namesake': {
        const nodes = (await this.addressesIn(await this.list('subnets'))).flatMap(
          ({ node_summary: node }) => node ?? [],
        );
        const name = filter.value.toLowerCase();
        return this.readIds(
          nodes.flatMap((node) => (node.hostname.toLowerCase() === name ? node.system_id : [])),
        );
      }
      case 'scope': {
        const [pools, zones, tags] = await Promise.all([
          this.list('pools'),
          this.list('zones'),
          this.list('tags'),
        ]);
        const queries = scopeQueries(filter.value, { pools, zones, tags });
        if (!queries) return this.readAll();
        for (const one of queries) await this.readFiltered(one);
      }
    }
  }

  private readIds(ids: readonly string[]): Promise<void> {
    const unasked = [...new Set(ids)].filter((id) => !this.asked.has(id));
    for (const id of unasked) this.asked.add(id);
    return this.readBy('id', unasked);
  }

  private readBy(name: string, values: readonly string[], filter?: string): Promise<void> {
    return this.queue.inPages(values, (page) =>
      this.fetch([filter ?? [], query(name, page)].flat().join('&')),
    );
  }

  /** Nothing says beforehand how many machines pass a filter. If they are too many, it is applied page by page. */
  private async readFiltered(filter: string): Promise<void> {
    const known = [...this.machines.keys()];
    const rest = known.length > 0 ? `${filter}&${query('not_id', known)}` : filter;
    try {
      if (known.length <= MOST_EXCLUDED && (await this.tryAtOnce(rest))) return;
      const others = Object.keys(await this.wholePowerList()).filter((id) => !this.asked.has(id));
      await this.readBy('id', others, filter);
    } catch (error) {
      // MAAS refuses a name that it no longer has.
      if (!(error instanceof MaasError && error.status === 400)) throw error;
      await this.readAll();
    }
  }

  /** Gives false if one request is too much. */
  private async tryAtOnce(filter: string): Promise<boolean> {
    try {
      await this.queue.run(() => this.fetch(filter));
      return true;
    } catch (error) {
      if (asksTooMuch(error)) return false;
      throw error;
    }
  }

  private async fetch(filter: string): Promise<void> {
    this.listener.onRequest();
    const page = await this.client.list<RawMachine>(`machines/${filter && `?${filter}`}`, PAGE_TIMEOUT_MS);
    shareEqualParts(page);
    for (const machine of page) {
      this.machines.set(machine.system_id, machine);
      this.asked.add(machine.system_id);
    }
    this.listener.onProgress?.(`Read ${this.machines.size} of ${this.asked.size} machines`);
  }

  private async getPower(path: string): Promise<PowerList> {
    const reply = await this.client.get(path);
    if (typeof reply === 'object' && reply !== null && !Array.isArray(reply)) return reply as PowerList;
    throw new MaasError(
      `the reply to GET ${POWER_LIST} is not an object`,
      'check that MAAS_API_URL leads to MAAS',
    );
  }

  private wholePowerList(): Promise<PowerList> {
    return (this.powerList ??= this.queue.run(() => this.getPower(POWER_LIST)));
  }

  private async withBmc(test: (address: string) => boolean): Promise<string[]> {
    return Object.entries(await this.wholePowerList()).flatMap(([id, parameters]) =>
      test(String(parameters?.power_address ?? '')) ? id : [],
    );
  }

  private async holdersBetween(firstText: string, lastText: string): Promise<string[]> {
    const [first, last] = [parseIp(firstText), parseIp(lastText)];
    if (!first || !last) return [];
    const isInside = spanTest(firstText, lastText);
    const subnets = (await this.list('subnets')).filter(({ cidr }) => {
      const network = parseNetwork(cidr);
      return network && compareIps(network.first, last) <= 0 && compareIps(first, network.last) <= 0;
    });
    return (await this.addressesIn(subnets)).flatMap(({ ip, node_summary: node }) =>
      node && isInside(ip) ? node.system_id : [],
    );
  }

  private async addressesIn(subnets: readonly RawSubnet[]): Promise<Allocation[]> {
    const lists = subnets.map(({ id }) => {
      const path = `subnets/${id}/?op=ip_addresses`;
      const reply =
        this.addressLists.get(id) ?? this.queue.run(() => unless([404], this.client.list<Allocation>(path)));
      this.addressLists.set(id, reply);
      return reply;
    });
    return (await Promise.all(lists)).flatMap((list) => list ?? []);
  }

  /** The machines that claim the same hostname or address, as two can if it changed hands between their pages. */
  private rivals(): string[] {
    const claims = [...this.machines.values()].flatMap((machine) =>
      [...new Set([machine.hostname, ...fixedAddresses(linksOf(machine))])].map((claim) => ({
        claim,
        id: machine.system_id,
      })),
    );
    const contested = [...groupBy(claims, ({ claim }) => claim).values()].filter(({ length }) => length > 1);
    return [...new Set(contested.flat().map(({ id }) => id))];
  }
}
