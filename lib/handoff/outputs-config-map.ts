import {
  TerraformLocal,
  TerraformProvider,
  TerraformStack,
  type TerraformOutput,
  type TerraformResource,
} from 'cdktf';
import { Construct } from 'constructs';
import { terraformName } from '../model/addresses';
import { UserError } from '../model/problem';
import { checkValues } from './check';
import { dnsLabel, objectName } from './names';
import { PlainProvider, PlainResource } from './providers';

export interface OutputsConfigMapProps {
  /** The ConfigMap's name. */
  readonly name: string;
  /** Its namespace. Terraform-Operator may write ConfigMaps only in that of its own resource. */
  readonly namespace: string;
  /** Each becomes a key of the same name. A list or a map is written as JSON. None may be sensitive. */
  readonly outputs: readonly TerraformOutput[];
}

/**
 * Publishes outputs as a ConfigMap, for pods to read. It uses the stack's Kubernetes provider if there is one
 * already. Otherwise it adds one, which reads `KUBE_CONFIG_PATH` or, in a pod, the service account.
 */
export class OutputsConfigMap extends Construct {
  /** The wrapped resource, `kubernetes_config_map_v1.ID`: the escape hatch, for `addOverride`. */
  readonly resource: TerraformResource;

  constructor(scope: Construct, id: string, { name, namespace, outputs }: OutputsConfigMapProps) {
    super(scope, id);
    const { path } = this.node;
    checkValues({ name: [objectName, name], namespace: [dnsLabel, namespace] }, path);
    const secrets = outputs.filter(({ sensitive }) => sensitive);
    if (secrets.length > 0) {
      const remedy = 'leave it out, as a ConfigMap keeps nothing secret';
      throw new UserError(
        secrets.map(({ node }) => ({ path, message: `output ${node.id} is sensitive`, remedy })),
      );
    }

    const stack = TerraformStack.of(this);
    const providers = stack.node.findAll().filter(TerraformProvider.isTerraformProvider);
    if (
      !providers.some(({ terraformResourceType, alias }) => terraformResourceType === 'kubernetes' && !alias)
    ) {
      new PlainProvider(stack, 'kubernetes');
    }

    // OpenTofu refuses an output that hides a secret, so the same values are safe here.
    const resourceName = terraformName(id);
    const local = `${resourceName}_outputs`;
    const values = Object.fromEntries(outputs.map((output) => [output.friendlyUniqueId, output.value]));
    new TerraformLocal(this, `${local}_values`, values).overrideLogicalId(local);
    const data = Object.keys(values).map((key) => {
      const value = `local.${local}["${key}"]`;
      return [key, `\${try(tostring(${value}), jsonencode(${value}))}`];
    });
    this.resource = new PlainResource(this, 'kubernetes_config_map_v1', resourceName, {
      metadata: { name, namespace },
      data: Object.fromEntries(data),
    });
  }
}
