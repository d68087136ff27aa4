import { join } from 'node:path';
import type { Toolchain } from '../toolchain';
import { installCondaPackage, PLATFORM } from '../tools';

const VERSIONS = { kubernetes: '3.1.0', helm: '3.1.2' };

/** Lays the real Kubernetes and Helm providers into a toolchain's mirror. */
export async function addClusterProviders(toolchain: Toolchain): Promise<void> {
  for (const [name, version] of Object.entries(VERSIONS)) {
    const prefix = await installCondaPackage(`terraform-provider-${name}=${version}`);
    const source = `hashicorp/${name}`;
    const folder = join(prefix, 'plugins', 'registry.terraform.io', source, version, PLATFORM);
    await toolchain.addProvider({
      source,
      version,
      command: [join(folder, `terraform-provider-${name}_v${version}`)],
    });
  }
}
