import { parse } from 'yaml';
import { fillTemplate } from '../../lib/model/user-data';
import { Random } from '../laws/random';

const fill = (template: string, values: Record<string, string | undefined>): any =>
  fillTemplate(template, new Map(Object.entries(values)));

const TEMPLATE = `#cloud-config
bare: <% v %> # a comment
joined: a<% v %>b
single: 'it''s <% v %>'
double: "\\t<% v %>"
flow: [<% v %>, { key: <% v %> }]
block: |
  first <% v %>
  second
untouched: 0644
`;

test('a value stays text wherever it stands in the YAML', () => {
  const random = new Random('templates');
  const pieces = [
    ...`:#-"'\\[]{},&*!|>%@\` \n\t\u0085\u2028é`,
    'no',
    '007',
    '1e3',
    'null',
    '${x}',
    '$&',
    '<% v %>',
  ];
  const drawn = Array.from({ length: 200 }, () => [0, 1, 2].map(() => random.pick(pieces)).join(''));
  for (const v of ['', ...pieces, ...drawn]) {
    expect(parse(fill(TEMPLATE, { v }), { version: '1.1' })).toEqual({
      bare: v,
      joined: `a${v}b`,
      single: `it's ${v}`,
      double: `\t${v}`,
      flow: [v, { key: v }],
      block: `first ${v}\nsecond\n`,
      untouched: 0o644,
    });
  }
});

test("cloud-init's Jinja and the shell's variables pass through", () => {
  const text = (name: string) =>
    `## template: jinja\n#cloud-config\n{% if v1.x == "a" %}\nname: ${name}\n{% else %}\nname: {{ v1["y"] }}\n{% endif %}\nruncmd: [echo $HOME, '\${x}']\n`;
  expect(fill(text('<% v %>-{{ ds["z"] }}'), { v: '07' })).toBe(text('"07-{{ ds["z"] }}"'));
  expect(fill('#!/bin/sh\necho ${HOME} <% v %>\n', { v: 'web-1' })).toBe('#!/bin/sh\necho ${HOME} web-1\n');
});

test.each([
  ['#cloud-config\na: <% hostnam %>', /hostnam, which is not known/],
  ['#cloud-config\na: <% ip %>', /ip, which the host lacks/],
  ['#cloud-config\na: <% hostname', /not a whole tag/],
  ['#cloud-config\na: <%# hostname %>x<%/ hostname %>', /has the tag/],
  ['#cloud-config\na: [<% hostname %>\nb: 1', /not valid YAML at line 3/],
  ['#cloud-config\n# <% lines %>\n', /several lines into a comment/],
  ['#!/bin/sh\necho <% lines %>', /could read as code/],
  ['## template: jinja\n#cloud-config\na: <% braces %>', /would run as Jinja/],
])('%j is refused', (template, message) => {
  const values = { hostname: 'a', ip: undefined, lines: 'a\nb: c', braces: '{{ 1 }}' };
  expect(fill(template, values).message).toMatch(message);
});
