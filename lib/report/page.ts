import { createHash } from 'node:crypto';
import { version } from '../../package.json';
import { TEXTURES } from './bars';
import { controllerTable } from './controllers';
import { coverageSection } from './coverage';
import { directoryData } from './directory';
import { dataScript, dotted, Html, html } from './html';
import { machineTable } from './machines';
import { networkTable } from './network';
import type { Picture } from './picture';
import { kindText } from './remarks';
import { pageScript } from './script';
import { STYLES } from './styles';
import { summary } from './summary';
import { cell, Table } from './table';

/** How every report starts. A file that starts otherwise is not ours to overwrite, so this never changes. */
export const SIGNATURE = '<!doctype html>\n<!-- maastf report -->\n';

const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** Nothing loads, and nothing runs or styles but the two blocks that we wrote. */
const policyFor = (script: string): string =>
  [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(STYLES)}`,
    // For the empty icon, which keeps a browser from asking for one.
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');

/** Whatever has drift or a verdict, and no row in the other tables. */
function otherTable(picture: Picture, others: readonly Table[]): Table[] {
  const placed = new Set(others.flatMap(({ anchors }) => anchors));
  const table = new Table(picture, {
    id: 'other',
    title: 'Other changes',
    noun: 'object',
    lead: 'DNS, tags, settings and whatever else has drift or a planned change.',
    columns: [
      { title: 'Object', name: 'name' },
      { title: 'Drift and plan', name: 'said', unsorted: true },
    ],
  });
  for (const topic of picture.allTopics().filter(({ anchor }) => !placed.has(anchor))) {
    table.addTopic(topic, cell(topic.key, topic.kind && kindText(topic.kind)));
  }
  return table.anchors.length > 0 ? [table] : [];
}

function toolbar(tables: readonly Table[]): Html {
  const links = tables.map(({ section }) => html`<a href="#${section.id}">${section.title}</a>`);
  return html`<div class="toolbar">
    <nav aria-label="Sections">${links}<a href="#coverage">Coverage</a></nav>
    <div id="filters" role="search" hidden>
      <label><input id="changed" type="checkbox" /> Only changes</label>
      <input
        id="search"
        type="search"
        aria-label="Search"
        aria-keyshortcuts="/"
        autocomplete="off"
        spellcheck="false"
        placeholder="Address, MAC or any text (press /)"
      />
      <span id="found" class="spoken" role="status"></span>
    </div>
  </div>`;
}

export function renderPage(picture: Picture): string {
  const { name, time } = picture.survey;
  const { snapshot } = picture.comparison;
  const [network, machines] = [networkTable(picture), machineTable(picture)];
  const pictured = [network, machines, ...controllerTable(picture)];
  const tables = [...pictured, ...otherTable(picture, pictured)];
  const anchors = new Set(tables.flatMap((table) => table.anchors));
  const script = pageScript();
  const moment = time.toISOString();
  const facts = dotted([
    snapshot.version.version && `MAAS ${snapshot.version.version}`,
    machines.total,
    network.total,
    html`read <time datetime="${moment}">${moment.slice(0, 16).replace('T', ' ')} UTC</time>`,
  ]);
  const page = html`<html lang="en">
    <head>
      <meta charset="utf-8" />
      <meta http-equiv="Content-Security-Policy" content="${policyFor(script)}" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>${name}: MAAS report</title>
      <link rel="icon" href="data:," />
      ${new Html(`<style>${STYLES}</style>`)}
    </head>
    <body>
      ${TEXTURES}
      <header>
        <h1>${name} <span>MAAS report</span></h1>
        <p>${facts}</p>
      </header>
      <main>
        <p id="filter-note" class="notice"></p>
        ${summary(picture)}${toolbar(tables)}
        <div id="results">
          <div id="answer" class="card" role="status" hidden></div>
          ${tables.map((table) => table.render())}${coverageSection(picture)}
        </div>
      </main>
      <footer>Made by maastf ${version} from one read of MAAS. Nothing was changed.</footer>
      ${dataScript(directoryData(picture, anchors), 'directory')} ${new Html(`<script>${script}</script>`)}
    </body>
  </html>`;
  return `${SIGNATURE}${page.markup}\n`;
}
