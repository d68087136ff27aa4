import { MaasError, type MaasClient } from '../maas';

/** A line of `subnets/ID/?op=ip_addresses`. */
export interface RawAllocation {
  readonly ip: string;
  readonly alloc_type: number;
  readonly user?: string;
  readonly node_summary?: { readonly system_id: string; readonly hostname: string; readonly via?: string };
}

/** A line of `discovery/`: a host that a rack controller saw on the wire. */
interface RawNeighbour {
  readonly ip?: string | null;
  readonly mac_address?: string | null;
  readonly hostname?: string | null;
}

/** The replies about addresses that a snapshot lacks. */
export interface AddressReplies {
  readonly allocations: readonly RawAllocation[];
  readonly neighbours: readonly RawNeighbour[];
}

export const NO_ADDRESS_REPLIES: AddressReplies = { allocations: [], neighbours: [] };

/** Asks for the addresses of each of these subnets, one at a time: MAAS is slow to list them. */
export async function readAddressReplies(
  client: MaasClient,
  subnetIds: readonly number[],
): Promise<AddressReplies> {
  const neighbours = await client.get<RawNeighbour[]>('discovery/');
  const lists: RawAllocation[][] = [];
  for (const id of subnetIds) {
    try {
      lists.push(await client.get<RawAllocation[]>(`subnets/${id}/?op=ip_addresses`));
    } catch (error) {
      // The subnet was deleted since it was listed.
      if (!(error instanceof MaasError && error.status === 404)) throw error;
    }
  }
  return { allocations: lists.flat(), neighbours };
}
