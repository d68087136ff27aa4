import { TerraformElement } from 'cdktf';
import type { Construct } from 'constructs';
import { compareText } from '../../model/estate';
import { mask } from '../text';

type Body = Record<string, unknown>;

/**
 * The parts of the configuration that no binding can write: literal `import` and `moved` blocks, and
 * arguments that depend on what is declared later. CDKTF merges them with each resource's own, joining
 * lists, so a caller's `lifecycle` or `dependsOn` adds to ours and cannot drop it by accident.
 */
export class Additions extends TerraformElement {
  private readonly imports: { to: string; id: string }[] = [];
  private readonly moves: { from: string; to: string }[] = [];
  private readonly removals: { from: string; lifecycle: { destroy: false } }[] = [];
  private readonly secrets = new Set<string>();
  private readonly bodies: { type: string; name: string; body: () => Body }[] = [];
  private readonly locals = new Map<string, Body>();
  /** The oldest release of the provider that has all that the stack uses. */
  private release = '2.5';

  constructor(
    scope: Construct,
    id: string,
    private readonly providerVersion?: string,
  ) {
    super(scope, id);
  }

  addImport(to: string, id: string): void {
    this.imports.push({ to: mask(to), id });
  }

  addMove(from: string, to: string): void {
    if (from !== to) this.moves.push({ from: mask(from), to: mask(to) });
  }

  /** Has OpenTofu forget a resource that it finds in state, where it would otherwise destroy it. */
  addRemoval(from: string): void {
    this.removals.push({ from, lifecycle: { destroy: false } });
  }

  addSecret(variable: string): void {
    this.secrets.add(variable);
  }

  /** Adds a local map, which may still grow, and gives the expression for it. */
  addLocal(name: string, map: Body): string {
    this.locals.set(name, map);
    return `\${local.${name}}`;
  }

  /** Adds arguments to a resource. They are worked out at synth, when every object is known. */
  addToResource(type: string, name: string, body: () => Body): void {
    this.bodies.push({ type, name, body });
  }

  requireRelease(release: '2.6'): void {
    this.release = release;
  }

  toTerraform(): Body {
    const resource: Record<string, Record<string, Body>> = {};
    for (const { type, name, body } of this.bodies) {
      const named = (resource[type] ??= Object.create(null) as Record<string, Body>);
      named[name] = { ...named[name], ...body() };
    }
    const byTarget = (a: { to: string }, b: { to: string }): number => compareText(a.to, b.to);
    const variables = [...this.secrets].map((name) => [name, { type: 'string', sensitive: true }]);
    return {
      terraform: {
        required_version: '>= 1.10.0',
        // The bindings name OpenTofu's registry; the short source suits Terraform too.
        required_providers: {
          maas: { source: 'canonical/maas', version: this.providerVersion ?? `~> ${this.release}` },
        },
      },
      ...(variables.length > 0 && { variable: Object.fromEntries(variables) }),
      ...(this.locals.size > 0 && { locals: Object.fromEntries(this.locals) }),
      ...(this.bodies.length > 0 && { resource }),
      ...(this.imports.length > 0 && { import: [...this.imports].sort(byTarget) }),
      ...(this.moves.length > 0 && { moved: [...this.moves].sort(byTarget) }),
      ...(this.removals.length > 0 && { removed: this.removals }),
    };
  }
}
