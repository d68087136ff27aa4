/** The paths that the gateway answers from a snapshot, each with MAAS's reply to it. */
export class Routes extends Map<string, unknown> {
  constructor(
    /** Names of tags that seem to have no machines. */
    readonly blankTags: ReadonlySet<string>,
  ) {
    super();
  }

  /** Serves a list, and each of its objects. */
  collection(path: string, items: readonly object[] = []): void {
    this.set(path, items);
    for (const item of items) {
      const { system_id, username, id, name } = item as Readonly<Record<string, string | undefined>>;
      // An interface has its machine's system id besides its own id.
      this.set(`${path}${id ?? system_id ?? username ?? name}/`, item);
    }
  }
}
