import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../sandbox/chromium';
import { median, withFleet } from './measure';
import type { Scoreboard } from './scoreboard';

const ROUNDS = 7;
/** An answer within this time feels immediate. */
const RESPONSIVE_MS = 200;

/** Looking something up may take no longer than `check`, which reads the same files. */
export async function commands(board: Scoreboard, size: number): Promise<void> {
  board.heading(`Looking up in ${size} machines, offline; the median of ${ROUNDS} rounds`);
  await withFleet(size, false, async (rig) => {
    const cwd = await rig.folder();
    await rig.maastf(['discover'], { cwd });
    const jobs = [
      { args: ['check'], expected: 'No problems', times: [] as number[] },
      { args: ['whois', '10.32.1.1'], expected: 'node-00001', times: [] },
      { args: ['ls'], expected: `node-${String(size).padStart(5, '0')}`, times: [] },
    ];
    // In turn, so that a busy spell of the machine weighs on all alike.
    for (let round = 0; round < ROUNDS; round++) {
      for (const { args, expected, times } of jobs)
        times.push((await rig.maastf(args, { cwd }, expected)).cpuSeconds);
    }
    for (const { args, times } of jobs) board.figure(`${args[0]}: CPU time`, median(times), 's');
    for (const { args, times } of jobs.slice(1)) {
      const ratios = times.map((time, round) => time / jobs[0].times[round]);
      board.figure(`${args[0]} against check`, median(ratios), 'x', { atMost: 1 });
    }
  });
}

/** Milliseconds of CPU time on the page's main thread: script, style and layout. */
async function measurePage(file: string): Promise<{ load: number; steps: Map<string, number> }> {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(600_000);
    const tools = await page.context().newCDPSession(page);
    await tools.send('Performance.enable', { timeDomain: 'threadTicks' });
    const spent = async (): Promise<number> => {
      await page.evaluate('new Promise((done) => requestAnimationFrame(() => setTimeout(done)))');
      const { metrics } = await tools.send('Performance.getMetrics');
      return 1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? Number.NaN);
    };
    await page.goto(pathToFileURL(file).href);
    const load = await spent();
    const steps = new Map<string, number>();
    // Playwright's own actions would be counted too, so the events come from the page.
    const step = async (name: string, script: string, shows: string): Promise<void> => {
      const before = await spent();
      await page.evaluate(script);
      steps.set(name, (await spent()) - before);
      const text = await page.evaluate<string>("document.querySelector('#results').innerText");
      if (!text.includes(shows)) throw new Error(`The page does not show ${shows} after: ${name}.`);
    };
    const type = (text: string): string =>
      `Object.assign(document.querySelector('#search'), { value: '${text}' }).dispatchEvent(new Event('input'))`;
    const click = (selector: string): string => `document.querySelector('${selector}').click()`;
    await step('search for text', type('node-'), 'node-00001');
    await step('search for an address', type('10.32.1.1'), 'Machine node-00001 BMC');
    await step('clear the search', type(''), 'Page 1 of');
    await step('sort by address', click('#machines [data-column=address] button'), 'Zone room-b');
    await step('turn a page', click('#machines .pager [value="1"]'), 'Page 2 of');
    await step('open a subnet', click('#network summary'), '10.16.1.1');
    return { load, steps };
  } finally {
    await browser.close();
  }
}

export async function reportPage(board: Scoreboard, size: number): Promise<void> {
  board.heading(`The report of ${size} machines in Chromium; CPU time of its main thread`);
  const measure = (machines: number): ReturnType<typeof measurePage> =>
    withFleet(machines, false, async (rig) => {
      const cwd = await rig.folder();
      await rig.maastf(['discover'], { cwd });
      await rig.maastf(['report', '--no-plan'], { cwd }, '0 findings');
      return measurePage(join(cwd, 'maas-report.html'));
    });
  const [small, large] = [await measure(size / 10), await measure(size)];
  board.figure('load', large.load, 'ms');
  board.figure(`load: growth from ${size / 10} machines`, large.load / small.load, 'x', { atMost: 12 });
  for (const [name, time] of large.steps) board.figure(name, time, 'ms', { atMost: RESPONSIVE_MS });
}
