import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { editInventory, loadInventory, type InventoryEditor } from '../../lib/inventory';
import { project, read } from './project';

function edited(text: string, edit: (editor: InventoryEditor) => void): string {
  const dir = project({ 'a.yaml': text });
  const editor = editInventory(dir);
  edit(editor);
  editor.save();
  return read(dir, 'a.yaml');
}

test.each<[string, string, (editor: InventoryEditor) => void, string]>([
  [
    'values change in place, and new ones join the other fields',
    'subnets:\n    # ours\n    a:\n        cidr: "10.0.0.0/24"\n        gatewayIp: 10.0.0.1   # router\n\n        ranges: {}\n',
    (editor) => {
      editor.set('subnet', 'a', 'gatewayIp', '10.0.0.2');
      editor.set('subnet', 'a', 'allowDns', false);
      editor.set('subnet', 'a', 'id', '4');
    },
    'subnets:\n    # ours\n    a:\n        id: 4\n        cidr: "10.0.0.0/24"\n        gatewayIp: 10.0.0.2   # router\n        allowDns: false\n\n        ranges: {}\n',
  ],
  [
    'a list keeps its order and comments',
    'machines:\n  r:\n    a:\n      tags:\n        - z # last\n        - y\n        - b # bee\n',
    (editor) => editor.set('machine', 'a', 'tags', ['a', 'b', 'z']),
    'machines:\n  r:\n    a:\n      tags:\n        - z # last\n        - b # bee\n        - a\n',
  ],
  [
    'an alias becomes a merge',
    'x-a: &a { ttl: 5, authoritative: no }\ndomains:\n  a: *a\n  b: *a\n',
    (editor) => editor.set('domain', 'a', 'id', '3'),
    'x-a: &a { ttl: 5, authoritative: no }\ndomains:\n  a: { <<: *a, id: 3 }\n  b: *a\n',
  ],
  [
    'those that merge an edited anchor keep their values',
    'domains:\n  a: &a\n    ttl: 5\n  b:\n    <<: *a\n',
    (editor) => {
      editor.set('domain', 'a', 'ttl', 6);
      editor.set('domain', 'a', 'id', '3');
    },
    'domains:\n  a: &a\n    id: 3\n    ttl: 6\n  b:\n    <<: *a\n    ttl: 5\n    id: ~\n',
  ],
  [
    'a removed anchor is written out where it was used',
    'domains:\n  a: &a { ttl: 5 }\n  b: { <<: *a, id: 2 } # b\n',
    (editor) => editor.remove('domain', 'a'),
    'domains:\n  b: { id: 2, ttl: 5 } # b\n',
  ],
  [
    'a default is overridden or cancelled, never changed',
    'groups: { r: { role: db, power: { type: ipmi, user: u } } }\nmachines:\n  r:\n    a: { id: a }\n',
    (editor) => {
      editor.set('machine', 'a', 'role', undefined);
      editor.set('machine', 'a', 'power', { type: 'ipmi', user: 'u', address: 'b' });
    },
    'groups: { r: { role: db, power: { type: ipmi, user: u } } }\nmachines:\n  r:\n    a: { id: a, role: ~, power: { address: b } }\n',
  ],
  [
    'an empty section goes with its last object',
    'fabrics:\n  a:\n    id: 1\n    vlans:\n      5: {}\n# end\n',
    (editor) => editor.remove('vlan', 'a/5'),
    'fabrics:\n  a:\n    id: 1\n# end\n',
  ],
  [
    'a built-in parent stays undeclared',
    'domains:\n  a: {}\n',
    (editor) =>
      editor.add({
        kind: 'dnsRecord',
        key: 'maas/w',
        parent: 'maas',
        attrs: { name: 'w', type: 'TXT', data: 'x' },
      }),
    'domains:\n  a: {}\n  maas:\n    records:\n      w: { type: TXT, data: x }\n',
  ],
  [
    'settings are replaced one by one',
    'project:\n  name: a # stack\n  splitBy: pool\n',
    (editor) => editor.setSettings({ name: 'b', splitBy: undefined, scope: { pools: ['p'] } }),
    'project:\n  name: b # stack\n  scope: { pools: [ p ] }\n',
  ],
])('%s', (_, before, edit, after) => expect(edited(before, edit)).toBe(after));

test('a value that is there already, in any spelling, writes nothing', () => {
  const editor = editInventory(project({ 'a.yaml': 'machines: { r: { a: { mac: 5254.00AA.0001 } } }' }));
  editor.set('machine', 'a', 'mac', '52:54:00:aa:00:01');
  expect(editor.save()).toEqual([]);
});

test('a new group gets a file of its own', () => {
  const dir = project({ 'a.yaml': '' });
  const editor = editInventory(dir);
  editor.add({ kind: 'machine', key: 'a', id: 'x', attrs: { group: 'new', hostname: 'a' } });
  expect(editor.save()).toEqual(['inventory/machines/new.yaml']);
  expect(read(dir, 'machines/new.yaml')).toMatch(
    /^# yaml-language-server.*\nmachines:\n {2}new:\n {4}a:\n {6}id: x\n$/,
  );
  expect(loadInventory(dir).problems).toEqual([]);
});

test('a secret, an unknown object and a second definition are refused', () => {
  const editor = editInventory(project({ 'a.yaml': 'users: { u: }' }));
  expect(() => editor.set('user', 'u', 'password', 'hunter2')).toThrow(/is a secret/);
  expect(() => editor.remove('user', 'v')).toThrow(/not in the inventory/);
  expect(() => editor.add({ kind: 'user', key: 'u', attrs: { name: 'u' } })).toThrow(/already/);
  expect(editor.save()).toEqual([]);
});

test('a file that somebody changed meanwhile is left alone, and so are the others', () => {
  const dir = project({ 'a.yaml': 'zones: { a: }', 'b.yaml': 'pools: { b: }' });
  const editor = editInventory(dir);
  editor.set('zone', 'a', 'id', '1');
  editor.set('pool', 'b', 'id', '1');
  writeFileSync(join(dir, 'inventory/b.yaml'), '# newer');
  expect(() => editor.save()).toThrow(/b.yaml: it changed while/);
  expect([read(dir, 'a.yaml'), read(dir, 'b.yaml')]).toEqual(['zones: { a: }', '# newer']);
});

test('an edit that would bring out another object is refused', () => {
  const dir = project({ 'a.yaml': 'zones: { a: }', 'b.yaml': 'zones: { a: }' });
  const editor = editInventory(dir);
  editor.remove('zone', 'a');
  expect(() => editor.save()).toThrow(/zone a: .*nothing was written/);
  expect(read(dir, 'a.yaml')).toBe('zones: { a: }');
});

test('edits that are not saved do not show in a later read of the same files', () => {
  const dir = project({ 'a.yaml': 'zones:\n  a: { description: old }\n  b: {}\n' });
  const before = loadInventory(dir);
  const editor = editInventory(dir);
  editor.set('zone', 'a', 'description', 'new');
  editor.remove('zone', 'b');
  editor.add({ kind: 'zone', key: 'c', attrs: { name: 'c' } });
  expect(loadInventory(dir).estate.entries()).toEqual(before.estate.entries());
});
