import Mustache from 'mustache';
import { parseAllDocuments, visit } from 'yaml';
import { nameOf, valueOf, type Entry } from './entry';
import type { Estate } from './estate';
import { chooseFrom } from './problem';
import { Refusal, shown } from './values';

/** These leave Jinja's `{{ x }}` and the shell's `${x}` alone. */
const TAGS: [string, string] = ['<%', '%>'];

/** Text that means the same anywhere in a shell script. */
const PLAIN = /^[\w.:/@+=,-]*$/;
const JINJA_LINE = /^( *)(\{%.*%\}|\{#.*#\}) *$/gm;
const JINJA = /\{\{[^]{0,2000}?\}\}|\{%[^]{0,2000}?%\}|\{#[^]{0,2000}?#\}/g;
/** Characters that JSON leaves bare, and that YAML refuses or takes for a line break. */
const UNPRINTABLE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** What a template can name for a host. A fact that the code does not give has no value. */
export function factsOf(estate: Estate, machine: Entry<'machine'>): Map<string, string | undefined> {
  const { hostname, group, role = '', mac, ip, vars = {} } = machine.attrs;
  const [pool, zone, domain] = (['pool', 'zone', 'domain'] as const).map((kind) => {
    const key = String(valueOf(machine, kind));
    const found = estate.resolve(kind, key);
    return (found && nameOf(found)) ?? key;
  });
  const facts = { hostname, fqdn: `${hostname}.${domain}`, domain, pool, zone, group, role, mac, ip };
  return new Map(Object.entries({ ...facts, ...vars }));
}

/** Stands in for pieces of text with words that YAML reads as they are. */
class StandIns {
  private readonly texts: string[] = [];
  private readonly pattern: RegExp;

  constructor(private readonly prefix: string) {
    this.pattern = new RegExp(`${prefix}(\\d+)x`, 'g');
  }

  for(text: string): string {
    return `${this.prefix}${this.texts.push(text) - 1}x`;
  }

  textsIn(text: string): string[] {
    return [...text.matchAll(this.pattern)].map(([, index]) => this.texts[Number(index)]);
  }

  putBack(text: string): string {
    return text.replace(this.pattern, (_, index: string) => this.texts[Number(index)]);
  }
}

const quoted = (text: string): string =>
  JSON.stringify(text).replace(UNPRINTABLE, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Puts values into YAML. Each scalar that gets one is quoted, and all else stays as it was written. */
function fillYaml(text: string, values: StandIns, isJinja: boolean): string | Refusal {
  const jinja = new StandIns('MAASTFJINJA');
  const source = !isJinja
    ? text
    : text
        .replace(JINJA_LINE, (_, indent: string, line: string) => `${indent}#MAASTFLINE${jinja.for(line)}`)
        .replace(JINJA, (one) => jinja.for(one));
  let [filled, done] = ['', 0];
  // Both branches of a Jinja `if` may set one key.
  for (const document of parseAllDocuments(source, { schema: 'failsafe', uniqueKeys: !isJinja })) {
    const [error] = document.errors;
    if (error)
      return new Refusal(`is not valid YAML at line ${error.linePos?.[0].line}`, 'correct that line');
    visit(document, {
      Scalar(_, { value, range, type }) {
        const given = values.textsIn(String(value));
        const isBlock = type?.startsWith('BLOCK') === true;
        const fitsBlock = (one: string): boolean => /^(?! )[^\p{C}\p{Zl}\p{Zp}]*$/u.test(one);
        if (!range || given.length === 0) return;
        const written = source.slice(range[0], range[1]);
        filled += source.slice(done, range[0]);
        if (isBlock && given.every(fitsBlock)) filled += values.putBack(written);
        else filled += quoted(values.putBack(String(value))) + (isBlock ? '\n' : '');
        done = range[1];
      },
    });
  }
  // What is left stands in comments.
  const whole = filled + source.slice(done);
  if (values.textsIn(whole).some((one) => /[\p{C}\p{Zl}\p{Zp}]/u.test(one)))
    return new Refusal('puts several lines into a comment', 'take the name out of the comment');
  return jinja.putBack(values.putBack(whole).replaceAll('#MAASTFLINE', ''));
}

function namesIn(template: string): string[] | Refusal {
  const remedy = 'write a name as <% hostname %>';
  try {
    const tags = Mustache.parse(template, TAGS).filter(([type]) => !['text', '!', '='].includes(type));
    const other = tags.find(([type]) => type !== 'name');
    return other
      ? new Refusal(`has the tag <%${other[0]} ${other[1]} %>`, remedy)
      : tags.map(([, name]) => name);
  } catch {
    return new Refusal('has a <% that is not a whole tag', remedy);
  }
}

/** Fills in a template's `<% name %>`s. A refusal continues a sentence that starts with the template. */
export function fillTemplate(
  template: string,
  facts: ReadonlyMap<string, string | undefined>,
): string | Refusal {
  const names = namesIn(template);
  if (names instanceof Refusal) return names;
  const isJinja = /^## *template: *jinja/i.test(template);
  const isYaml = /^(## *template:.*\r?\n)?#cloud-config/i.test(template);
  const values = new StandIns('MAASTFVALUE');
  const view: Record<string, string> = {};
  for (const name of names) {
    const value = facts.get(name);
    if (!facts.has(name))
      return new Refusal(`names ${shown(name)}, which is not known`, chooseFrom(name, [...facts.keys()]));
    if (value === undefined)
      return new Refusal(`names ${name}, which the host lacks`, `give the host its ${name}`);
    if (isJinja && /\{[{%#]/.test(value))
      return new Refusal(
        `names ${name}, which cloud-init would run as Jinja`,
        'take the braces out of its value',
      );
    if (!isYaml && !PLAIN.test(value)) {
      const remedy = 'keep its value to letters, digits and .:/@+=,-_ or use a #cloud-config';
      return new Refusal(`names ${name}, which a script could read as code`, remedy);
    }
    view[name] = values.for(value);
  }
  const text = Mustache.render(template, view, {}, { tags: TAGS, escape: String });
  return isYaml && names.length > 0 ? fillYaml(text, values, isJinja) : values.putBack(text);
}
