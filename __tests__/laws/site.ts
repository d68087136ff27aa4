/** A MAAS, simulated or real, with a project that has adopted the laws' estate through a fault proxy. */
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { loadEstate, startSimulator } from '../../sandbox/simulator';
import { createToolchain, type Toolchain } from '../../sandbox/toolchain';
import { TestProject } from '../support';
import { FaultProxy } from '../support/fault-proxy';
import { MaasApi } from '../support/maas-api';
import { Code } from './code';
import { BENCHES, buildEstate, skipCommissioning } from './estate';
import type { Ability } from './help';
import { readObjects } from './replies';
import { Moment } from './truth';
import { PASSWORD } from './values';

export interface Maas {
  api: MaasApi;
  can: ReadonlySet<Ability>;
  /** Takes away all that the tests have made. */
  clear(): Promise<void>;
  /** Returns a function that brings back what MAAS holds now. Only a simulator can do that. */
  save?(): () => void;
  close(): Promise<void>;
}

export async function simulatedMaas(estate = loadEstate('empty')): Promise<Maas> {
  const simulator = await startSimulator({ estate, retryAfterSeconds: 0 });
  for (const n of [1, 2])
    simulator.hardware.registerRack({ hostname: `rack-${n}`, address: `10.0.0.${n}/24` });
  const save = () => simulator.save();
  const clear = save();
  return {
    api: new MaasApi(simulator.url, simulator.apiKey),
    can: new Set(['deploys', 'simulated']),
    clear: async () => clear(),
    save,
    close: () => simulator.close(),
  };
}

export class Site {
  readonly project: TestProject;

  private constructor(
    readonly maas: Maas,
    readonly proxy: FaultProxy,
    readonly toolchain: Toolchain,
  ) {
    this.project = new TestProject(toolchain);
  }

  /** The project is empty, and MAAS is as it was. */
  static async open(maas: Maas) {
    const proxy = await FaultProxy.start(maas.api);
    if (!maas.can.has('deploys')) {
      proxy.afterWrite = async ({ path }, { body }) => {
        const machine = path.startsWith('machines/') && body.length > 0 && JSON.parse(String(body));
        if (machine?.status_name === 'Commissioning') await skipCommissioning(maas.api, machine.system_id);
      };
    }
    const toolchain = await createToolchain(
      { provider: process.env.MAAS_PROVIDER },
      {
        MAAS_API_URL: proxy.url,
        MAAS_API_KEY: maas.api.key,
        TF_VAR_maas_api_url: proxy.url,
        TF_VAR_maas_api_key: maas.api.key,
        [`TF_VAR_${PASSWORD.variable}`]: 'law-pa$${x}"ss',
      },
    );
    return new Site(maas, proxy, toolchain);
  }

  /** Builds the estate anew, and adopts it into an empty project. */
  async begin() {
    await this.maas.clear();
    this.replaceProject();
    await buildEstate(this.maas.api, this.maas.can.has('deploys'));
    await this.project.succeed(['discover']);
    const values = { manage: ['interfaces', 'storage'] };
    Code.read(this.project)
      .after(BENCHES.map((key) => ({ op: 'set', kind: 'machine', key, values })))
      .write(this.project);
    await this.project.succeed(['adopt']);
  }

  /** Returns a function that brings MAAS and the project back to now; on a real MAAS, back to the beginning. */
  bookmark(): () => Promise<void> {
    const restore = this.maas.save?.();
    if (!restore) return () => this.begin();
    const copy = this.copy(() => true);
    return async () => {
      restore();
      this.replaceProject(copy.dir);
    };
  }

  /** The project as somebody gets it from git. */
  clone() {
    return this.copy((path) => !/^(\.maastf|cdktf\.out)|\.tfstate/.test(path));
  }

  async now() {
    return new Moment(Code.read(this.project), await readObjects(this.maas.api));
  }

  async close() {
    await this.toolchain.close();
    await this.proxy.close();
    await this.maas.close();
  }

  private copy(keeps: (path: string) => boolean) {
    const copy = new TestProject(this.toolchain, mkdtempSync(join(this.toolchain.dir, 'copy-')));
    const filter = (path: string) => keeps(relative(this.project.dir, path));
    cpSync(this.project.dir, copy.dir, { recursive: true, verbatimSymlinks: true, filter });
    return copy;
  }

  private replaceProject(from = mkdtempSync(join(this.toolchain.dir, 'empty-'))) {
    rmSync(this.project.dir, { recursive: true });
    cpSync(from, this.project.dir, { recursive: true, verbatimSymlinks: true });
  }
}

/** Runs `work` on a simulated site that has adopted the laws' estate. */
export async function withSimulatedSite(work: (site: Site) => Promise<void>) {
  const site = await Site.open(await simulatedMaas());
  try {
    await site.begin();
    await work(site);
  } finally {
    await site.close();
  }
}
