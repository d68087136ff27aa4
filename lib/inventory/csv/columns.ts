import { distance } from 'fastest-levenshtein';

export interface Column {
  /** The header that we write. */
  readonly name: string;
  /** The machine's attribute that it holds. `key` is the machine's key, where that is not its hostname. */
  readonly path: readonly string[];
  /** What people also call it, without case or punctuation. */
  readonly synonyms: readonly string[];
}

function column(name: string, attribute: string, synonyms = ''): Column {
  return { name, path: attribute.split('.'), synonyms: synonyms.split(' ').filter(Boolean) };
}

export const COLUMNS: readonly Column[] = [
  column('hostname', 'hostname', 'host name machine machinename server servername node nodename'),
  column('mac', 'mac', 'macaddress macaddr bootmac bootmacaddress pxemac pxemacaddress'),
  column('id', 'id', 'systemid maasid'),
  column('group', 'group', 'machinegroup'),
  column('ip', 'ip', 'ipaddress ipaddr'),
  column('role', 'role'),
  column('pool', 'pool', 'resourcepool'),
  column('zone', 'zone', 'availabilityzone'),
  column('tags', 'tags', 'tag'),
  column('architecture', 'architecture', 'arch'),
  column('layout', 'layout'),
  column('power_type', 'power.type', 'bmctype'),
  column('power_address', 'power.address', 'bmcaddress bmcip bmcipaddress ipmiaddress ipmiip'),
  column('power_user', 'power.user', 'powerusername bmcuser bmcusername ipmiuser ipmiusername'),
  column('power_password_variable', 'power.password.variable'),
  column('power_parameters', 'power.parameters'),
  column('key', 'key'),
  column('moved_from', 'movedFrom'),
];

/** A header less its case, punctuation and any remark in brackets. */
function bare(header: string): string {
  return header.toLowerCase().replace(/\([^()]*\)|[^\p{L}\p{N}]/gu, '');
}

/** The column under each header. A synonym gives way to the proper name, so `Name` may stand by `Hostname`. */
export function columnsOf(headers: readonly string[]): (Column | undefined)[] {
  const words = headers.map(bare);
  const unnamed = COLUMNS.filter(({ name }) => !words.includes(bare(name)));
  return words.map(
    (word) =>
      COLUMNS.find(({ name }) => bare(name) === word) ??
      unnamed.find(({ synonyms }) => synonyms.includes(word)),
  );
}

export function isPasswordHeader(header: string): boolean {
  return /pass$|passw|passphrase|pwd|secret$|(bmc|ipmi|power|^)pw$/.test(bare(header));
}

/** The column that an unknown header misses by one slip of the finger. Other headers are the user's own. */
export function misspeltColumn(header: string, absent: readonly Column[]): Column | undefined {
  const word = bare(header);
  const letters = (text: string): string => [...text].sort().join('');
  const isSlipOf = (meant: string): boolean =>
    meant.length > 3 && distance(word, meant) <= (letters(word) === letters(meant) ? 2 : 1);
  return absent.find(({ name, synonyms }) =>
    [bare(name), ...synonyms.filter(({ length }) => length > 7)].some(isSlipOf),
  );
}
