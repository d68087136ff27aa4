import { Estate } from '../../../lib/model/estate';
import { blueprintOf } from '../../../lib/engine/restore/blueprint';

const mac = '52:54:00:00:00:01';
const os = 'ubuntu/noble';
const machine = (attrs: object, id?: string): any => ({
  kind: 'machine',
  key: 'a',
  id,
  attrs: { group: 'g', hostname: 'a', mac, ...attrs },
});
const blueprint = (...entries: any[]) => blueprintOf(new Estate(entries), new Map());

test.each([
  [{ status: 'Deployed' }, 'abc123', true],
  [{ status: 'Deploying', os }, 'abc123', true],
  [{ status: 'Rescue mode', os }, 'abc123', true],
  [{ status: 'Broken', os }, 'abc123', true],
  [{}, 'abc123', true],
  [{ deploy: {} }, undefined, true],
  [{ status: 'Ready', deploy: {} }, 'abc123', false],
  [{ status: 'Rescue mode' }, 'abc123', false],
  [{ status: 'Failed deployment', os }, 'abc123', false],
  [{}, undefined, false],
])('a machine with %j and the id %s is taken to be running: %s', (attrs, id, running) => {
  expect(blueprint(machine(attrs, id)).running.has('a')).toBe(running);
});

test('a host that may be running and whose MAC was never recorded rules a restore out', () => {
  expect(blueprint(machine({ mac: undefined }, 'abc123')).problems).toMatchObject([
    { key: 'a', message: expect.stringContaining('MAC is not recorded') },
  ]);
});

test('what needs a missing secret is lost with what is in it, and a lookup must be there first', () => {
  const { losses, skipped, missingSecrets } = blueprint(
    { kind: 'bootSource', key: 'mirror', attrs: { url: { variable: 'mirror_url' } } },
    { kind: 'bootSelection', key: 'mirror/noble', parent: 'mirror', attrs: { release: 'noble' } },
    { kind: 'pool', key: 'theirs', lookup: true, attrs: { name: 'theirs' } },
  );
  expect(losses.map(({ key, reason }) => [key, reason])).toEqual([
    ['mirror', 'TF_VAR_mirror_url has no value'],
    ['theirs', expect.stringContaining('must have it first')],
  ]);
  expect([...skipped]).toEqual(['bootSource.mirror', 'bootSelection.mirror/noble']);
  expect(missingSecrets).toEqual(['mirror_url']);
});
