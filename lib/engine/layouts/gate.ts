import type { TerraformConfig } from '../../tofu';
import { GATE_CONDITION } from '../../model/addresses';

/** Takes from a private copy of the configuration the precondition that keeps plain OpenTofu from installing a host. */
export function liftGate(config: TerraformConfig, address: string): void {
  const [type, name] = address.split('.');
  const lifecycle = config.resource?.[type]?.[name]?.lifecycle as
    { precondition?: { condition: string }[] } | undefined;
  if (!Array.isArray(lifecycle?.precondition)) return;
  const others = lifecycle.precondition.filter(({ condition }) => condition !== GATE_CONDITION);
  lifecycle.precondition = others.length > 0 ? others : undefined;
}
