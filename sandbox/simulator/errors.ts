/** A reply other than success. A string is sent as plain text, anything else as JSON. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly body: string | object,
    readonly headers: Record<string, string> = {},
  ) {
    super(typeof body === 'string' ? body : JSON.stringify(body));
  }
}

export const badRequest = (body: string | object): Refusal => new Refusal(400, body);
export const forbidden = (body = ''): Refusal => new Refusal(403, body);
export const conflict = (body: string): Refusal => new Refusal(409, body);
export const unavailable = (body: string): Refusal => new Refusal(503, body, { 'retry-after': '10' });

export function found<T>(row: T | undefined, model: string): T {
  if (row === undefined) throw new Refusal(404, `No ${model} matches the given query.`);
  return row;
}

const CONFLICT_PAGE = `<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN" "http://www.w3.org/TR/xhtml1/DTD/xhtml1-transitional.dtd">
<html xmlns="http://www.w3.org/1999/xhtml" xml:lang="en" lang="en">
  <head>
    <title>Error: Conflict Error</title>
  </head>
  <body>
    <h2 class="p-heading--four">
      Conflict error. Try your request again, as it will most likely succeed.
    </h2>
  </body>
</html>
`;

/** MAAS mistakes a broken unique index for contention, and invites a retry that cannot succeed. */
export const databaseConflict = (): Refusal =>
  new Refusal(409, CONFLICT_PAGE, { 'retry-after': '5', 'content-type': 'text/html; charset=utf-8' });
