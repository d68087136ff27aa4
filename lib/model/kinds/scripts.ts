import { byNobody } from '../felt';
import {
  byIdentity,
  byName,
  descriptionField,
  kind,
  nameField,
  optional,
  required,
  type FieldTraits,
} from '../kind';
import { choice, flag, integer, set, text, word } from '../values';

const SCRIPT_RUNS = byNobody('it runs only while a machine is commissioned, tested or released');

/** In the order of MAAS's numbers for them. */
export const HARDWARE_TYPES = ['node', 'cpu', 'memory', 'storage', 'network', 'gpu'] as const;
export const PARALLEL_MODES = ['disabled', 'instance', 'any'] as const;

/** The tags that MAAS adds by itself, after a script's other metadata. */
const IMPLIED_TAGS: readonly string[] = [...HARDWARE_TYPES, 'destructive'];

/** Metadata has no default, because the script's own metadata block may set it. */
const metadata = (api: string): FieldTraits => ({
  api,
  writer: 'api',
  follows: ['content'],
  secrecy: 'public',
  felt: SCRIPT_RUNS,
  recordedSince: 2,
});

/** JSON with its top-level names in order. Other text stays as it is, for MAAS to refuse. */
function sortedJson(json: unknown): unknown {
  try {
    const pairs = Object.entries(JSON.parse(String(json) || '{}') as object);
    return JSON.stringify(Object.fromEntries(pairs.sort(([a], [b]) => (a < b ? -1 : 1))));
  } catch {
    return json;
  }
}

export const script = kind({
  doc: 'A commissioning, testing or release script.',
  section: 'scripts',
  file: 'settings.yaml',
  path: 'scripts/',
  fields: {
    name: nameField(word, {
      tf: undefined,
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: SCRIPT_RUNS,
      providerWritesAs: ['script'],
    }),
    content: required(text, 'The script. A new one names itself in its MAAS metadata block.', {
      storedAsFile: true,
      writer: 'providerOrApi',
      secrecy: 'privateText',
      felt: SCRIPT_RUNS,
      providerWritesAs: ['script'],
    }),
    type: optional(
      choice(['commissioning', 'testing', 'release']),
      'When it runs; the metadata block sets it.',
      { writer: 'providerOrApi', secrecy: 'public', felt: SCRIPT_RUNS, providerWritesAs: ['script'] },
    ),
    description: descriptionField({ default: undefined, writer: 'api' }),
    title: optional(text, 'Its title.', metadata('title')),
    tags: optional(set(word), 'Its tags. With `noauto`, commissioning runs it only on request.', {
      ...metadata('tags'),
      canonical: (tags) => (tags as string[]).filter((tag) => !IMPLIED_TAGS.includes(tag)),
    }),
    hardwareType: optional(choice(HARDWARE_TYPES), 'What it configures or tests.', metadata('hardware_type')),
    parallel: optional(choice(PARALLEL_MODES), 'What may run beside it.', metadata('parallel')),
    timeoutSeconds: optional(integer(0), 'How long it may run; 0 for no limit.', metadata('timeout')),
    destructive: optional(
      flag,
      'It destroys data, so it never runs on a deployed host.',
      metadata('destructive'),
    ),
    mayReboot: optional(flag, 'It may restart the host.', metadata('may_reboot')),
    recommission: optional(
      flag,
      'The built-in commissioning scripts run again after it.',
      metadata('recommission'),
    ),
    applyNetworking: optional(
      flag,
      "It runs with the machine's own network configuration.",
      metadata('apply_configured_networking'),
    ),
    forHardware: optional(
      set(word),
      'The hardware that it runs on, such as `pci:8086:1918`.',
      metadata('for_hardware'),
    ),
    packages: optional(text, 'The packages that it needs, as JSON.', {
      ...metadata('packages'),
      canonical: sortedJson,
      secrecy: 'mayHoldSecret',
    }),
  },
  identity: ['name'],
  resource: () => 'maas_node_script',
  since: '2.6',
  importId: byName,
  resourceTypes: ['maas_node_script'],
  matching: byIdentity('script'),
  creation: SCRIPT_RUNS,
  removal: SCRIPT_RUNS,
  dependents: [],
  restore: { phase: 'afterDhcp' },
  check({ attrs, isNew, report }) {
    const { content, name } = attrs;
    if (!isNew || content === undefined) return;
    if (/^#\s*name:\s*['"]?(.*?)['"]?\s*$/m.exec(content)?.[1] !== name) {
      const remedy = `put "# name: ${name}" in its MAAS script metadata block`;
      report('content', 'the provider takes a name only from the script itself', remedy);
    }
  },
});
