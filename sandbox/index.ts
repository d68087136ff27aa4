import {
  loadEstate,
  startSimulator,
  type EstateFile,
  type Simulator,
  type SimulatorOptions,
} from './simulator';
import { createToolchain, type Toolchain } from './toolchain';

export { copyLab } from './lab';
export { installPackages } from './packages';
export type { RunOptions, RunResult } from './toolchain';
export { installCondaPackage } from './tools';

export interface SandboxOptions extends Omit<SimulatorOptions, 'estate'> {
  /** A recorded estate's name, the path of an estate file, or its content. */
  readonly estate: string | EstateFile;
  /** Uses the stand-in with the schema of the oldest supported release, whatever `MAAS_PROVIDER` says. */
  readonly schema?: '2.5';
}

export interface Sandbox extends Toolchain {
  readonly simulator: Simulator;
}

/** Starts a simulated MAAS on loopback, with an environment in which every tool talks to it and nothing else. */
export async function startSandbox({ estate, schema, ...options }: SandboxOptions): Promise<Sandbox> {
  const simulator = await startSimulator({
    ...options,
    estate: typeof estate === 'string' ? loadEstate(estate) : estate,
  });
  try {
    const toolchain = await createToolchain(
      { provider: process.env.MAAS_PROVIDER, schema },
      {
        MAAS_API_URL: simulator.url,
        MAAS_API_KEY: simulator.apiKey,
        TF_VAR_maas_api_url: simulator.url,
        TF_VAR_maas_api_key: simulator.apiKey,
      },
    );
    const close = async (): Promise<void> => {
      await toolchain.close().finally(() => simulator.close());
    };
    return { ...toolchain, simulator, close };
  } catch (error) {
    await simulator.close();
    throw error;
  }
}
