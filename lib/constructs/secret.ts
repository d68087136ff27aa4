/** A secret. It reaches OpenTofu as a sensitive variable, and never the synthesized JSON. */
export class Secret {
  /** The value of a variable, which the stack declares where it is needed. Set it as `TF_VAR_<name>`. */
  static fromVariable(name: string): Secret {
    return new Secret(name);
  }

  private constructor(readonly variable: string) {}
}
