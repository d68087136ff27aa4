import type { Hardware } from '../simulator';

/** The id of the rack in every recording that registers one. */
const RACK_ID = 'r4ck8a';

/** The recordings tell in words what hosts and racks did. */
const EVENTS: readonly [RegExp, (hardware: Hardware, words: string[]) => void][] = [
  [/^(\S+) has passed commissioning/, (hardware, [machine]) => hardware.passCommissioning(machine)],
  // Told before the apply that starts the work.
  [/finishes (commissioning|deploying|it)\.$/, (hardware) => (hardware.auto = true)],
  [
    /^Rack controller (\S+) registers .* address (\S+), which makes subnet \S+(\/\d+)\.$/,
    (hardware, [hostname, ip, prefix]) => {
      hardware.systemIds.set(hostname, [RACK_ID]);
      hardware.registerRack({ hostname, address: ip + prefix });
    },
  ],
  [
    /^(\S+) .* hardware report .*: Ubuntu (\w+), (\d+) cores, (\d+) GiB, disk (\w+), (\w+) with (\S+), and (\w+)\.$/,
    (hardware, [machine, series, cores, gibibytes, disk, firstNic, address, secondNic]) =>
      hardware.report(machine, {
        series,
        cores: Number(cores),
        memoryMiB: Number(gibibytes) * 1024,
        // The words leave the size out.
        disks: [{ name: disk, size: 512_110_190_592 }],
        nics: [{ name: firstNic, addresses: [address] }, { name: secondNic }],
      }),
  ],
];

/** The recorded MAAS had no connected rack, installer or real hosts; nothing acted unless a step says so. */
export function setUpAsRecorded(hardware: Hardware, systemIds: ReadonlyMap<string, string[]>): void {
  Object.assign(hardware, {
    auto: false,
    racksConnected: false,
    installerTemplates: false,
    commissioningFindsHardware: false,
  });
  for (const [hostname, ids] of systemIds) hardware.systemIds.set(hostname, ids);
}

export function actOut(description: string, hardware: Hardware): void {
  for (const [pattern, act] of EVENTS) {
    const words = pattern.exec(description);
    if (words) return act(hardware, words.slice(1));
  }
  throw new Error(`sandbox/conformance/hardware.ts has no event for: ${description}`);
}
