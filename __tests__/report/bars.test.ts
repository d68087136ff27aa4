import { amountText, percentText, widthsOf } from '../../lib/report/bars';

test('a small share stays visible, and nothing is drawn for nothing', () => {
  const [assigned, dynamic, free] = widthsOf([1n, 0n, 2n ** 64n]);
  expect(assigned).toBeCloseTo(1, 1);
  expect(dynamic).toBe(0);
  expect(assigned + free).toBeCloseTo(100);
  expect(widthsOf([1n, 3n])).toEqual([25, 75]);
  expect(widthsOf([0n, 0n])).toEqual([0, 0]);
});

test('figures are never rounded to empty or full', () => {
  const whole = 2n ** 64n;
  const texts = [0n, 1n, whole / 2n, whole - 1n, whole].map((part) => percentText(part, whole));
  expect(texts).toEqual(['0%', '<1%', '50%', '>99%', '100%']);
  expect([65534n, whole].map(amountText)).toEqual(['65,534', '1.8 × 10¹⁹']);
});
