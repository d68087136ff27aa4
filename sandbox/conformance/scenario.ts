import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { FormValues } from '../simulator';

// The format of sandbox/recordings/provider/, whose README explains each step.

export interface Exchange {
  readonly method: string;
  readonly path: string;
  readonly form?: FormValues;
  readonly status: number;
  readonly error?: unknown;
  readonly reply?: unknown;
}

export interface Diagnostic {
  readonly address?: string;
  readonly summary: string;
  readonly detail?: string;
}

export interface Change {
  readonly address: string;
  readonly actions: readonly string[];
  readonly importing?: string;
  readonly replace_paths?: readonly unknown[];
  readonly changed?: Readonly<Record<string, readonly [unknown, unknown]>>;
}

export interface PlanOutcome {
  readonly changes?: readonly Change[];
  readonly errors?: readonly Diagnostic[];
  readonly reads: Readonly<Record<string, number>>;
  readonly flags?: readonly string[];
}

export interface ApplyOutcome {
  readonly writes: readonly Exchange[];
  readonly errors?: readonly Diagnostic[];
  readonly state?: Readonly<Record<string, object>>;
}

export type Step =
  | { readonly configure: object }
  | { readonly plan: PlanOutcome }
  | { readonly apply: ApplyOutcome }
  | { readonly maas: Exchange }
  | { readonly state_rm: readonly string[] }
  | { readonly tofu: readonly string[] }
  | { readonly hardware: string }
  | { readonly reset: string };

export interface Scenario {
  readonly estate: string;
  readonly environment?: Readonly<Record<string, string>>;
  readonly steps: readonly Step[];
}

const FOLDER = join(__dirname, '..', 'recordings', 'provider');

export function scenarioNames(): string[] {
  return readdirSync(FOLDER)
    .map((file) => basename(file, '.json'))
    .sort();
}

export function loadScenario(name: string): Scenario {
  return JSON.parse(readFileSync(join(FOLDER, `${name}.json`), 'utf8')) as Scenario;
}
