/** Stands for a secret in output. */
export const HIDDEN = '(secret)';

const PASSWORD = /(:\/\/[^/@\s:]*:)[^/@\s]+@/g;
/** Over SSH, a user without a password is a login. Over HTTP, it is how most services take a token. */
const LONE_USER = /\b((?:https?|ftps?|wss?):\/\/)[^/@\s:]+(:?@)/gi;
/** All that follows a URL's host. */
const AFTER_HOST = /(:\/\/[^/?#\s]*)([/?#]\S*)/g;
const SECRET_NAME = /key|token|secret|pass|pwd|auth|sig|credential|session/i;
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;

/** A UUID, or 16 or more mixed letters and digits. A timestamp such as 20240301T030400Z has too few letters. */
function looksRandom(text: string): boolean {
  const isMixed = (run: string): boolean =>
    run.replace(/\d/g, '').length > 2 && (/\d/.test(run) || (run.match(/[a-z][A-Z]/g)?.length ?? 0) > 3);
  return UUID.test(text) || (text.match(/[A-Za-z\d]{16,}/g) ?? []).some(isMixed);
}

function maskPath(path: string, mask: string): string {
  const segments = path.split('/');
  const isSecret = (segment: string, at: number): boolean =>
    looksRandom(segment) || (segment !== '' && /^(token|secret|api[_-]?key)$/i.test(segments[at - 1] ?? ''));
  return segments.map((segment, at) => (isSecret(segment, at) ? mask : segment)).join('/');
}

/** `query` starts at its `?`, and includes a fragment. */
function maskQuery(query: string, mask: string): string {
  return query.replace(/([?&;#])([^?&;#=]*=)?([^&;#]*)/g, (all, start: string, name = '', value: string) =>
    value !== '' && (SECRET_NAME.test(name) || looksRandom(value)) ? `${start}${name}${mask}` : all,
  );
}

/** The text, with a mask for each password or token in its URLs: in the user part, the path or the query. */
export function withoutUrlSecrets(text: string, mask = HIDDEN): string {
  if (!text.includes('://')) return text;
  return text
    .replace(PASSWORD, `$1${mask}@`)
    .replace(LONE_USER, `$1${mask}$2`)
    .replace(AFTER_HOST, (_, host: string, rest: string) => {
      const end = rest.search(/[?#]|$/);
      return host + maskPath(rest.slice(0, end), mask) + maskQuery(rest.slice(end), mask);
    });
}

/** Whether a URL, or text that holds one, has a password or a token in it. */
export const holdsUrlSecret = (text: string): boolean => withoutUrlSecrets(text) !== text;

/** Whether it has a password. Only that is refused in code, since what looks like a token may be none. */
export const holdsUrlPassword = (text: string): boolean => text.search(PASSWORD) >= 0;
