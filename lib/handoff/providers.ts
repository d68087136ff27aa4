// Kubernetes and Helm without generated bindings, so that those who use neither install nothing for them.
import { TerraformProvider, TerraformResource } from 'cdktf';
import type { Construct } from 'constructs';

type Body = Readonly<Record<string, unknown>>;

export class PlainProvider extends TerraformProvider {
  constructor(
    scope: Construct,
    name: 'kubernetes' | 'helm',
    private readonly body: Body = {},
  ) {
    super(scope, `${name}_provider`, {
      terraformResourceType: name,
      terraformProviderSource: `hashicorp/${name}`,
      terraformGeneratorMetadata: { providerName: name, providerVersionConstraint: '~> 3.0' },
    });
  }

  protected synthesizeAttributes(): Body {
    return this.body;
  }
}

/** A resource at the address `TYPE.NAME`, with no hash in it. */
export class PlainResource extends TerraformResource {
  constructor(
    scope: Construct,
    type: 'kubernetes_config_map_v1' | 'kubernetes_secret_v1' | 'helm_release',
    name: string,
    private readonly body: Body,
  ) {
    super(scope, name, { terraformResourceType: type });
    this.overrideLogicalId(name);
  }

  protected synthesizeAttributes(): Body {
    return this.body;
  }
}
