import { Token, Tokenization } from 'cdktf';
import { escapeTemplates } from '../model/addresses';

// CDKTF reads braces and exponents in any string as its own tokens, and has no way to escape them.
// So they travel through its resolver as Unicode noncharacters, which the stack turns back at the end.
const MASKED = ['{', '}', '+', '\uFDD0'];
const MASK = '\uFDD0';
const TO_MASK = /[{}+\uFDD0]/;

/** Hides Terraform syntax from CDKTF's resolver, without changing it. */
export function mask(syntax: string): string {
  return syntax.replace(/[{}+\uFDD0]/g, (character) => `${MASK}${MASKED.indexOf(character)}`);
}

/** Text that arrives in MAAS as it is, whatever Terraform or CDKTF would have read into it. */
export function literal(text: string): string {
  return TO_MASK.test(text) ? mask(escapeTemplates(text)) : text;
}

/** A copy of plain data with every string changed, map keys too. */
export function mapStrings<T>(data: T, change: (text: string) => string): T {
  if (typeof data === 'string') return change(data) as T;
  if (typeof data !== 'object' || data === null || Tokenization.isResolvable(data)) return data;
  if (Array.isArray(data)) return data.map((item: unknown) => mapStrings(item, change)) as T;
  const pairs = Object.entries(data).map(([key, item]) => [change(key), mapStrings(item, change)]);
  return Object.fromEntries(pairs) as T;
}

/** Undoes `mask` throughout a resolved configuration. */
export function unmask<T>(configuration: T): T {
  return mapStrings(configuration, (text) =>
    text.includes(MASK) ? text.replace(/\uFDD0([0-3])/g, (_, index: string) => MASKED[Number(index)]) : text,
  );
}

const TOKEN_SHAPE = /([$#&]\{TfToken\[[\w:.-]+\]\}|-\d\.\d+e\+289)/;

/** Whether something shaped like a token is one that CDKTF handed out. */
function isIssued(candidate: string | number): boolean {
  try {
    if (typeof candidate === 'number') return Tokenization.reverseNumber(candidate) !== undefined;
    if (candidate.startsWith('-')) return isIssued(Number(candidate));
    if (candidate.startsWith('#')) return Tokenization.reverseList([candidate]) !== undefined;
    return candidate.startsWith('$') && Tokenization.reverseString(candidate).tokens.length > 0;
  } catch {
    return false;
  }
}

/** Splits text into what the caller typed, at even places, and real tokens, at odd ones. */
function splitAtTokens(text: string): string[] {
  const parts = [''];
  text.split(TOKEN_SHAPE).forEach((part, index) => {
    if (index % 2 === 1 && isIssued(part)) parts.push(part, '');
    else parts[parts.length - 1] += part;
  });
  return parts;
}

/** Whether a value, or anything in it, is a token: a value that is known only at plan time. */
export function holdsToken(value: unknown): boolean {
  if (typeof value === 'string') return splitAtTokens(value).length > 1;
  if (typeof value === 'number') return Token.isUnresolved(value);
  if (typeof value !== 'object' || value === null) return false;
  return Tokenization.isResolvable(value) || Object.values(value).some(holdsToken);
}

/** Like `literal`, but the caller's real tokens still resolve. */
export function literalAroundTokens(text: string): string {
  const parts = splitAtTokens(text);
  const escaped = parts.map((part, index) => {
    if (index % 2 === 1) return part;
    // A dollar sign just before a token's `${` would escape it.
    return index < parts.length - 1
      ? literal(part).replace(/\$+$/, (run) => mask(`\${"${run}"}`))
      : literal(part);
  });
  return escaped.join('');
}
