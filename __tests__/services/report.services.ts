import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { launchChromium } from '../report/chromium';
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
  page.on('request', (request) => request.url() !== url && noise.push(request.url()));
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
  expect(await focused()).toMatch(/Machine\s+held/);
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
  await page.getByRole('link', { name: 'Machine held' }).press('Enter');
  await page.locator('tbody:focus', { hasText: 'cahthb' }).waitFor();
});

test('5,000 machines are paged and searched in a document of bounded size', async () => {
  await open('large.html');
  const rows = () => page.locator('#machines tbody').count();
  expect(await rows()).toBe(100);
  await page.getByRole('button', { name: 'Next page of Machines' }).press('Enter');
  expect((await titles('machines')).slice(0, 2)).toEqual(['Zone hall-0', 'node-300']);
  expect(await focused()).toBe('machines-title');

  await page.getByRole('link', { name: 'Machine node-5000' }).click();
  await page.locator('tbody:focus', { hasText: 'node-5000' }).waitFor();
  expect(await page.locator('#machines .pager span').textContent()).toBe('Page 51 of 51');

  await page.fill('#search', 'node-');
  expect(await rows()).toBe(100);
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
  expect(await page.locator('#machines tbody').count()).toBe(100);
});

test('without scripts, as in a mail preview, the tables still read', async () => {
  await open('campus.html', { javaScriptEnabled: false });
  expect(await titles('machines')).toHaveLength(17);
  expect(await page.locator('#search').isVisible()).toBe(false);
});
