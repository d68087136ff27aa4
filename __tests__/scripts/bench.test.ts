import { Scoreboard } from '../../bench/scoreboard';

test('the benchmark counts a figure past its bound, or one that is no number, as missed', () => {
  const lines: string[] = [];
  const board = new Scoreboard((line) => lines.push(line));
  board.figure('at the top', 12, 'x', { atMost: 12 });
  board.figure('over', 12.1, 'x', { atMost: 12 });
  board.figure('at the bottom', 7, 'x', { atLeast: 7 });
  board.figure('under', 6.9, 'x', { atLeast: 7 });
  board.figure('broken', NaN, 'x', { atLeast: 7 });
  board.figure('unjudged', 99, 's');
  expect(board.missed).toEqual(['over', 'under', 'broken']);
  expect(lines[1]).toMatch(/over +12\.1 x +MISSED: at most 12$/);
});
