import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { launchChromium } from '../../sandbox/chromium';
import { heldInReplies } from '../lookup/replies';
import { discovered } from '../lookup/support';
import { edit } from '../maas/support';
import { HOSTILE, largeScene, pageOf, stirCampus } from '../report/scenes';
import { adoptedProject, type LiveProject } from '../support';

let browser: Browser;
let project: LiveProject;
let page: Page;
/** Console messages, errors, dialogs, and requests for anything but the page. */
let noise: string[];

beforeAll(async () => {
  browser = await launchChromium();
  project = await adoptedProject();
  stirCampus(project, HOSTILE);
  await project.succeed(['report', '--out', 'campus.html']);
  for (const estate of ['campus', 'odd']) {
    const { simulator, run, close } = await discovered(estate);
    for (let at = 1; at <= 120 && estate === 'odd'; at++) {
      const ip = `192.168.1.${2 * at}`;
      edit(simulator, 'POST', 'ipranges/', {
        type: 'reserved',
        start_ip: ip,
        end_ip: ip,
        comment: `range-${at}`,
      });
    }
    await run(['report', '--no-plan', '--out', join(project.dir, `plain-${estate}.html`)]);
    await close();
  }
  project.write({ 'large.html': pageOf(largeScene(5000)) });
});
afterAll(() => Promise.all([browser?.close(), project?.close()]));

afterEach(async () => {
  await page.close();
  expect(noise).toEqual([]);
});

async function open(file: string, options: BrowserContextOptions = {}) {
  const url = pathToFileURL(join(project.dir, file)).href;
  noise = [];
  page = await browser.newPage(options);
  // For hangs; a busy machine is no fault.
  page.setDefaultTimeout(180_000);
  page.on('console', (message) => noise.push(message.text()));
  page.on('pageerror', (error) => noise.push(error.message));
  page.on('dialog', (dialog) => void (noise.push('dialog'), dialog.dismiss()));
  page.on('request', (request) => request.url().split('#')[0] !== url && noise.push(request.url()));
  await page.goto(url);
}

const titles = async (section: string) =>
  (await page.locator(`#${section} tbody th`).allInnerTexts()).map(
    (text) => text.match(/^(Zone |Fabric |VLAN )?\S+/)![0],
  );
const focused = () => page.evaluate(() => document.activeElement!.id || document.activeElement!.textContent);
const press = async (...keys: string[]) => {
  for (const key of keys) await page.keyboard.press(key);
};

/** The lowest contrast of any text against what is behind it, as WCAG measures it. */
function lowestContrast() {
  const luminance = (colour: string) => {
    const channels = colour.match(/[\d.]+/g)!.map((value) => Number(value) / 255);
    const [r, g, b] = channels.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (element: Element): string => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === 'rgba(0, 0, 0, 0)' ? behind(element.parentElement!) : colour;
  };
  const ratios = [...document.querySelectorAll('body *')]
    .filter((element) => element.checkVisibility() && element.textContent!.trim())
    .map((element) => luminance(getComputedStyle(element).color) / luminance(behind(element)));
  return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
}

test.each([
  ['light', 1200, 'rgb(246, 247, 249)'],
  ['dark', 360, 'rgb(15, 18, 23)'],
] as const)(
  'campus with drift reads in %s at %i pixels, and a comment stays text',
  async (colorScheme, width, background) => {
    await open('campus.html', { colorScheme, viewport: { width, height: 800 } });
    await page.locator('#network summary').first().click();
    expect(await page.locator('#network').innerText()).toContain(HOSTILE);
    expect(await page.locator('tbody', { hasText: 'cahthb' }).innerText()).toMatch(/Destructive\s+delete/);
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(background);
    expect(await page.evaluate(lowestContrast)).toBeGreaterThanOrEqual(4.5);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  },
);

test('the policy stops a script that is not ours', async () => {
  await open('campus.html');
  const refusal = page.waitForEvent('console');
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement('script'), { text: 'document.title = "ran"' })),
  );
  await refusal;
  expect(await page.title()).not.toBe('ran');
  expect(noise.splice(0)).toEqual([expect.stringContaining('Content Security Policy')]);
});

test('the keyboard alone searches, filters, and follows a verdict to its object', async () => {
  await open('campus.html');
  await press('Tab');
  expect(await focused()).toMatch(/\d findings/);
  await press('/');
  await page.keyboard.type('CONTROL-plane rack-a');
  expect(await titles('machines')).toEqual(['Zone rack-a', 'cp-1', 'cp-3']);
  expect(await page.locator('#found').textContent()).toContain('2 of 14 machines');
  expect(await page.locator('#network .nothing').isVisible()).toBe(true);

  await press('Escape');
  await page.keyboard.type('<script>alert');
  expect(await titles('network')).toEqual(['Fabric fabric-0', 'Untagged', '10.10.0.0/22']);
  await press('Escape', 'Shift+Tab', 'Space');
  expect(await titles('machines')).toEqual([
    'Zone default',
    'held',
    'Zone rack-a',
    'cp-3',
    'Zone rack-b',
    'ceph-1',
  ]);

  await press('/', 'z', 'z');
  await page.getByRole('link', { name: 'Machine held' }).first().press('Enter');
  await page.locator('tbody:focus', { hasText: 'cahthb' }).waitFor();
});

test('5,000 machines are paged and searched in a document of bounded size', async () => {
  await open('large.html');
  const rows = () => page.locator('#machines tbody').count();
  expect(await rows()).toBe(100);
  await page.getByRole('button', { name: 'Next page of Machines' }).press('Enter');
  expect((await titles('machines')).slice(0, 2)).toEqual(['Zone hall-0', 'node-300']);
  expect(await focused()).toBe('machines-title');

  await page.getByRole('link', { name: 'Machine node-5000' }).first().click();
  await page.locator('tbody:focus', { hasText: 'node-5000' }).waitFor();
  expect(await page.locator('#machines .pager span').textContent()).toBe('Page 51 of 51');

  await page.fill('#search', 'node-');
  expect(await rows()).toBe(101); // With their zone.
  await page.fill('#search', 'node-4999');
  expect(await titles('machines')).toEqual(['Zone hall-1', 'node-4999']);
});

test('printing takes every row that matches, not one page', async () => {
  await open('large.html');
  await page.fill('#search', 'node-12');
  await page.evaluate(() =>
    addEventListener(
      'beforeprint',
      () => (document.title = `${document.querySelectorAll('#machines .item').length}`),
    ),
  );
  await page.pdf();
  expect(await page.title()).toBe('111');
  expect(await page.locator('#machines .item').count()).toBeLessThanOrEqual(100);
});

test('a print names its filter, and does not break between an object and its findings', async () => {
  await open('campus.html');
  await page.fill('#search', 'ceph');
  await page.check('#changed');
  expect(await page.locator('#filter-note').isVisible()).toBe(false);
  await page.emulateMedia({ media: 'print' });
  expect(await page.locator('#filter-note').innerText()).toMatch(/match "ceph" and have drift/);

  // Columns are broken by the same rules as pages, and their breaks can be seen from a script.
  await page.close();
  await open('large.html');
  await page.emulateMedia({ media: 'print' });
  const pieces = await page.evaluate(() => {
    Object.assign(document.getElementById('machines')!.style, {
      columnWidth: '700px',
      columnFill: 'auto',
      height: '333px',
    });
    return [...document.querySelectorAll('#machines .item')].map(({ children: [object, findings] }) =>
      [object, findings].map((row) => Math.round(row.getBoundingClientRect().left)),
    );
  });
  expect(new Set(pieces.flat()).size).toBeGreaterThan(10);
  expect(pieces.filter(([object, findings]) => object !== findings)).toEqual([]);
});

const answerTo = async (text: string) => {
  await page.fill('#search', text);
  return page.locator('#answer').innerText();
};

test.each(['campus', 'odd'])(
  'the search finds the holder of every address and MAC in the replies of %s',
  async (estate) => {
    await open(`plain-${estate}.html`);
    const missed: string[] = [];
    for (const { value, holders } of heldInReplies(estate)) {
      const answer = await answerTo(value);
      if (!/held by|belongs to/.test(answer) || holders.some((holder) => !answer.includes(holder)))
        missed.push(`${value}: ${answer}`);
    }
    expect(missed).toEqual([]);
  },
);

test('the search takes any spelling, puts an exact match first, and says what is free', async () => {
  await open('plain-campus.html');
  expect(await answerTo('5254.00C7.10F8')).toMatch(/52:54:00:c7:10:f8 belongs to:\s+Rack infra-2 NIC/);
  expect(await titles('controllers')).toEqual(['infra-2']);
  expect(await answerTo('10.20.0.77')).toContain('10.20.0.77 is free in subnet ceph (10.20.0.0/24).');
  expect(await answerTo('2001:DB8:14:0:1::5')).toContain('2001:db8:14:0:1::5 is free in');
  expect(await answerTo('10.10.0.7')).toContain('is not free: it is in the reserved range');
  expect(await answerTo('192.0.2.1')).toContain('is in no subnet');

  await page.goto(`${page.url().split('#')[0]}#q=10.10.0.2&sort.controllers=-name`);
  await expect(titles('controllers')).resolves.toEqual(['infra-1', 'infra-2']);
  await page.fill('#search', 'infra');
  expect(await titles('controllers')).toEqual(['infra-2', 'infra-1']);
});

test('a subnet opens to all of its ranges, holders and gaps, and a machine to its NICs, disks and power', async () => {
  await open('plain-odd.html');
  const subnet = page.locator('#network .item', { hasText: '192.168.1.0/24' });
  await subnet.locator('summary').click();
  expect(await subnet.innerText()).toMatch(
    /range-120[^]*192\.168\.1\.1\s+assigned\s+Subnet .*gateway[^]*192\.168\.1\.3\s+free/,
  );
  await subnet.getByRole('button', { name: /Show more/ }).click();
  expect(await subnet.innerText()).toMatch(/192\.168\.1\.241 – 192\.168\.1\.254\s+14 free\s*$/);

  await page.close();
  await open('plain-campus.html');
  const machine = page.locator('[id="machine.ceph-1"]');
  await machine.locator('summary').press('Enter');
  expect(await machine.innerText()).toMatch(
    /interfaces\s+\w+\s+52:54:[^]*storage[^]*sda\s+\d+ GB[^]*RAID[^]*power\s+ipmi\s+10\.30\.0\./i,
  );
});

test('search, sort and page are in the URL: reload, Back and a link keep them', async () => {
  await open('large.html');
  const state = async () => [
    await page.inputValue('#search'),
    (await titles('machines'))[0],
    await page.locator('#machines .pager span').textContent(),
  ];
  await page.locator('#search').pressSequentially('ode-1');
  const sort = page.getByRole('button', { name: 'Machine', exact: true });
  await sort.click();
  await sort.click();
  await page.getByRole('button', { name: 'Next page of Machines' }).click();
  const last = ['ode-1', 'node-1899', 'Page 2 of 12'];
  expect(await state()).toEqual(last);
  await page.reload();
  expect(await state()).toEqual(last);
  const link = page.url();

  await page.goBack();
  expect(await state()).toEqual(['ode-1', 'node-1999', 'Page 1 of 12']);
  await page.goBack();
  expect(await state()).toEqual(['ode-1', 'node-1', 'Page 1 of 12']);
  await page.goBack();
  await page.goBack();
  expect(await state()).toEqual(['', 'Zone hall-0', 'Page 1 of 51']);

  await page.goto('about:blank');
  await page.goto(link);
  expect(await state()).toEqual(last);
});

test('tabbing through the toolbar does not scroll the page', async () => {
  await open('large.html');
  await page.locator('nav a').first().focus();
  await page.evaluate(() => scrollTo(0, 3000));
  while ((await focused()) !== 'search') await press('Tab');
  await page.keyboard.press('Shift+Tab');
  expect(await page.evaluate(() => scrollY)).toBe(3000);
});

test('without scripts, as in a mail preview, the tables still read', async () => {
  await open('campus.html', { javaScriptEnabled: false });
  expect(await titles('machines')).toHaveLength(17);
  expect(await page.locator('#search').isVisible()).toBe(false);
});
