export type Values = Readonly<Record<string, unknown>>;

export interface ChangeJson {
  /** Such as `["update"]` or `["delete", "create"]`. Later releases may add words. */
  readonly actions: readonly string[];
  readonly before?: Values | null;
  readonly after?: Values | null;
  readonly after_unknown?: Values;
  readonly before_sensitive?: Values | boolean;
  readonly after_sensitive?: Values | boolean;
  readonly replace_paths?: readonly (readonly (string | number)[])[];
  readonly importing?: { readonly id: string };
}

export interface ResourceChange {
  readonly address: string;
  readonly previous_address?: string;
  readonly module_address?: string;
  readonly mode: 'managed' | 'data';
  readonly type: string;
  readonly name: string;
  readonly index?: string | number;
  readonly deposed?: string;
  readonly action_reason?: string;
  readonly change: ChangeJson;
}

/** What `tofu show -json` prints for a plan. Values in it can be secrets. */
export interface PlanJson {
  readonly format_version: string;
  readonly terraform_version?: string;
  readonly resource_changes?: readonly ResourceChange[];
  readonly resource_drift?: readonly ResourceChange[];
  readonly output_changes?: Readonly<Record<string, ChangeJson>>;
  readonly prior_state?: unknown;
  readonly configuration?: unknown;
  readonly errored?: boolean;
}

/** A saved plan. The file is gone once it is applied or its workspace is closed. */
export interface Plan {
  readonly file: string;
  readonly json: PlanJson;
}
