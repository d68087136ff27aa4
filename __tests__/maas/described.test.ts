import { withDescribed } from '../../lib/maas/accounting/described';
import { classesOf } from '../../lib/maas/accounting/shape';

test('what a new description reads is recorded, with no line in the list of fields', () => {
  const { shapes, paths } = withDescribed({
    ipRange: { path: 'ipranges/', fields: { creator: { api: 'user' } as any } },
    notification: { path: 'notifications/', fields: { text: { api: 'message' } as any } },
  });
  expect(classesOf(shapes.ipRange).get('user')).toBe('recorded');
  expect(shapes.ipRange.notKept).toEqual({});
  expect([...paths]).toEqual([['notifications/', 'notification']]);
  expect(classesOf(shapes.notification).get('message')).toBe('recorded');
});
