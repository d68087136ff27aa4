/** One accent for quantities, amber and red for attention only. Every state also has a word, a shape or a texture. */
export const STYLES = `
:root {
  color-scheme: light;
  --page: #f6f7f9; --card: #fff; --band: #f0f2f5; --line: #dde1e7; --edge: #848d9b;
  --ink: #1a202b; --soft: #586273; --accent: #2559b8; --tint: #d5e2f8; --shade: #d4d9e1; --track: #eceff3;
  --good: #17693f; --good-back: #e3f4ea; --warn: #7d4e00; --warn-back: #fdf0d2; --bad: #b0231b; --bad-back: #fde7e4;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    color-scheme: dark;
    --page: #0f1217; --card: #171b22; --band: #1f252e; --line: #2c333f; --edge: #6c7686;
    --ink: #e5e9f0; --soft: #9ca6b6; --accent: #7fabf7; --tint: #243a5f; --shade: #3a4350; --track: #242a34;
    --good: #77d3a0; --good-back: #153123; --warn: #efc063; --warn-back: #382b10; --bad: #ff9b92; --bad-back: #421d1b;
  }
}

* { box-sizing: border-box; }
[hidden] { display: none !important; }
/* Not scroll-padding on html: with that, focus in the sticky toolbar scrolls the page. */
#results, #results * { scroll-margin-top: 4.5rem; }
body {
  max-width: 74rem; margin: 0 auto; padding: 2.25rem 2rem; background: var(--page); color: var(--ink);
  font: 0.875rem/1.45 Inter, system-ui, sans-serif; overflow-wrap: anywhere;
}
h1, h2, h3, p, ul { margin: 0; padding: 0; }
ul { list-style: none; }
b { font-weight: 600; }
a { color: var(--accent); text-underline-offset: 0.2em; }
time { white-space: nowrap; }
small { display: block; font-size: 0.78rem; }
small, .aside, .lead, .count, header p, footer { color: var(--soft); font-weight: 400; }
code { padding: 0.05em 0.35em; border-radius: 4px; background: var(--band); font: 0.92em ui-monospace, Menlo, Consolas, monospace; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
.spoken, .textures { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }

header { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; gap: 0.25rem 2rem; }
h1 { font-size: 1.75rem; font-weight: 650; letter-spacing: -0.02em; }
h1 span { margin-left: 0.2em; color: var(--soft); font-weight: 400; }
h2 { font-size: 1.2rem; font-weight: 650; letter-spacing: -0.01em; }
.count, .share { margin-left: 0.4em; font-size: 0.875rem; letter-spacing: 0; }
.share { font-weight: 500; }
.filtered .share { display: none; }
.lead { margin: 0.25rem 0 0.75rem; }
table + .lead { margin-top: 0.75rem; }
section { margin-bottom: 2.25rem; }
footer { font-size: 0.78rem; }

.summary { display: grid; grid-template-columns: repeat(3, 1fr); gap: 0.75rem; margin: 1.25rem 0 1rem; }
.card, .notice, table, .nothing { border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
.card { display: flex; flex-direction: column; gap: 0.5rem; padding: 1rem 1.125rem; }
.card h2, thead th, h3 { color: var(--soft); font-size: 0.72rem; font-weight: 600; letter-spacing: 0.06em; text-transform: uppercase; }
.card > small:last-child { margin-top: auto; }
.headline { margin-top: -0.4rem; font-size: 1.6rem; font-weight: 650; letter-spacing: -0.02em; }
.headline a { color: inherit; text-decoration-color: var(--edge); text-decoration-thickness: 1px; }
.tally .aside { font-size: 0.78rem; }
.tally .badge { display: inline-block; margin-right: 0.3em; }
.tally { display: grid; gap: 0.25rem; }
.tally li { display: flex; justify-content: space-between; gap: 1rem; }
.worst, .notice { grid-column: 1 / -1; }
.worst { display: flex; flex-wrap: wrap; gap: 0.75rem; }
.worst:empty { display: none; }
.risks { flex: 1 1 24rem; }
.risks li a { margin-right: 0.4em; font-weight: 600; }
.notice { padding: 0.75rem 1.125rem; border-color: var(--warn); background: var(--warn-back); }
#filter-note { display: none; margin-top: 1rem; }
#answer { margin-bottom: 1.5rem; border-color: var(--accent); }
#answer p { font-size: 1rem; }
#answer li > :first-child { margin-right: 0.4em; font-weight: 600; }
#answer ul:empty { display: none; }
.notice p { white-space: pre-line; }

.toolbar {
  position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; justify-content: space-between; align-items: center;
  gap: 0.5rem 1.5rem; margin-bottom: 1.25rem; padding: 0.625rem 0; border-bottom: 1px solid var(--line); background: var(--page);
}
nav, #filters, label, .pager { display: flex; align-items: center; gap: 0.25rem 1.25rem; }
nav { flex-wrap: wrap; }
nav a { padding: 0.25rem 0; color: var(--ink); font-weight: 550; text-decoration: none; }
nav a:hover { color: var(--accent); text-decoration: underline; }
label { gap: 0.3rem; white-space: nowrap; }
input { accent-color: var(--accent); }
#search, button { padding: 0.4rem 0.7rem; border: 1px solid var(--edge); border-radius: 7px; background: var(--card); color: inherit; font: inherit; }
#search { width: 19rem; min-width: 0; }
::placeholder { color: var(--soft); }
button:enabled { cursor: pointer; }
button:disabled { opacity: 0.45; }
.pager { justify-content: center; margin-top: 0.75rem; }
.nothing { padding: 1rem; color: var(--soft); }

table { width: 100%; overflow: hidden; border-spacing: 0; table-layout: fixed; }
th, td { padding: 0.55rem 1rem; text-align: left; vertical-align: baseline; }
th { font-weight: 600; }
thead th { white-space: nowrap; }
thead button { padding: 0; border: 0; border-radius: 2px; letter-spacing: inherit; text-transform: inherit; }
thead button::after { content: ' ↕' / ''; }
[aria-sort] { color: var(--ink); }
[aria-sort='ascending'] button::after { content: ' ↑' / ''; }
[aria-sort='descending'] button::after { content: ' ↓' / ''; }
table:not(.sorted) .when-sorted { display: none; }
.item > tr:has(+ tr) > * { padding-bottom: 0.3rem; }
summary { width: fit-content; color: var(--soft); font-size: 0.78rem; cursor: pointer; }
h3 { margin: 0.6rem 0 0.15rem; }
.lines { font-size: 0.82rem; }
.lines li { display: grid; grid-template-columns: 9rem 11rem 1fr 1fr; gap: 0 1rem; padding: 0.1rem 0; }
.lines.spans li { grid-template-columns: 5fr 3fr 8fr; }
.lines li:nth-child(odd) { background: var(--band); }
.more { margin-top: 0.5rem; }
body:not(.scripted) .more { pointer-events: none; }
.legend.terms { margin-top: 0.5rem; font-size: 0.78rem; }
tbody > tr:first-child > *, #coverage tbody tr > * { border-top: 1px solid var(--line); }
tbody > tr + tr > td[colspan] { padding-top: 0; }
tbody:focus { outline: 2px solid var(--accent); outline-offset: -2px; }
th .aside { margin-left: 0.5em; font-size: 0.78rem; }
.group { background: var(--band); }
.group th { font-size: 0.95rem; }
.group code { background: var(--card); }
.figure { text-align: right; font-variant-numeric: tabular-nums; }
.standing { color: var(--soft); font-size: 0.78rem; text-align: right; }
.standing b { color: var(--warn); }
thead .standing { width: 7.5rem; font-size: 0.72rem; }
#network thead th:first-child, #other thead th:first-child { width: 27%; }
#network thead .figure { width: 8.5rem; }
#network table:not(.sorted) .item > tr > :first-child { padding-left: 2.25rem; }
#network .subgroup:not(:has(.said)) + .item > tr > * { border-top-color: transparent; padding-top: 0; }
:is(#machines, #controllers) thead th:first-child { width: 22%; }
#coverage tbody tr > * { padding-block: 0.3rem; font-weight: 400; }
#coverage tbody tr:last-child > * { font-weight: 600; }
#coverage thead th:nth-child(2) { width: 40%; }
#coverage .bar { height: 8px; vertical-align: 1px; }

.bar { display: inline-block; width: 100%; height: 12px; border-radius: 3px; background: var(--track); vertical-align: -1px; }
.swatch { width: 10px; height: 10px; margin-right: 0.4em; border-radius: 2px; vertical-align: -1px; }
.solid { fill: var(--accent); }
.hatched { fill: url(#hatched); }
.dotted { fill: url(#dotted); }
.empty { fill: var(--track); }
.swatch .empty { width: 10px; height: 10px; stroke: var(--edge); stroke-width: 2px; }
.tint { fill: var(--tint); }
.shade { fill: var(--shade); }
.dot { fill: var(--soft); }
.legend { display: flex; flex-wrap: wrap; gap: 0.15rem 1.1rem; color: var(--soft); }
.legend b { color: var(--ink); }
.card .legend { column-gap: 0.75rem; font-size: 0.78rem; }
.use .legend { margin-top: 0.25rem; color: var(--soft); font-size: 0.78rem; }

.status::before, .badge::before { content: ''; display: inline-block; width: 8px; height: 8px; margin-right: 0.45em; print-color-adjust: exact; }
.running::before { border-radius: 50%; background: var(--good); }
.idle::before { border: 1.5px solid var(--soft); border-radius: 50%; }
.trouble { color: var(--bad); font-weight: 600; }
.badge { width: 6.9rem; flex: none; padding: 0.1rem 0.5rem; border-radius: 5px; font-size: 0.75rem; font-weight: 600; white-space: nowrap; }
.badge::before, .trouble::before { background: currentColor; }
.drift { background: var(--tint); color: var(--ink); }
.drift::before { scale: 1.25; clip-path: polygon(50% 0, 100% 50%, 50% 100%, 0 50%); }
.safe { background: var(--good-back); color: var(--good); }
.safe::before { border-radius: 50%; }
.disruptive { background: var(--warn-back); color: var(--warn); }
.disruptive::before, .trouble::before { clip-path: polygon(50% 0, 100% 100%, 0 100%); }
.destructive, .blocked { background: var(--bad-back); color: var(--bad); }
.blocked::before { height: 3px; vertical-align: middle; }

.remarks { display: grid; gap: 0.35rem; font-size: 0.82rem; }
.remarks li { display: flex; align-items: baseline; gap: 0.7rem; }
.remarks .aside { margin-left: 0.4em; font-size: 0.75rem; }
.reason { display: block; color: var(--soft); }

@media screen and (max-width: 48rem) {
  #results, #results * { scroll-margin-top: 9rem; }
  body { padding: 1.25rem 0.875rem; }
  .summary { grid-template-columns: 1fr; }
  #filters { width: 100%; }
  #search { flex: 1; width: 0; font-size: 1rem; }
  label, nav { font-size: 0.82rem; }
  [data-total] :is(table, tbody) { display: block; }
  [data-total] thead { display: block; padding: 0.5rem 0.8rem; }
  [data-total] thead tr { display: flex; flex-wrap: wrap; }
  [data-total] thead th { width: auto !important; padding: 0; }
  .lines li, .lines.spans li { display: flex; flex-wrap: wrap; }
  [data-total] tbody { padding: 0.6rem 0.8rem; }
  [data-total] tbody { border-top: 1px solid var(--line); }
  [data-total] tr { display: grid; grid-template-columns: 1fr 1fr; gap: 0.35rem 0.75rem; }
  [data-total] tr + tr { margin-top: 0.5rem; }
  [data-total] tbody > tr > * { padding: 0 !important; border: 0 !important; }
  :is(.group, .subgroup, #network .item) > tr { grid-template-columns: 1fr auto; }
  .standing { grid-area: 1 / 2; }
  .use, td[colspan], #other tr > *, #network .figure { grid-column: 1 / -1; text-align: left; }
  .figure small { display: inline; }
  td:empty { display: none; }
  td.role::before { content: 'Role '; color: var(--soft); }
  td.pool::before { content: 'Pool '; color: var(--soft); }
  .remarks { gap: 0.6rem; }
  .remarks li { flex-direction: column; gap: 0.2rem; }
  #coverage tr > * { padding-inline: 0.45rem; font-size: 0.78rem; letter-spacing: 0; text-transform: none; }
  #coverage tr > :nth-child(2) { display: none; }
}

@media print {
  :root { --page: #fff; font-size: 12px; }
  body { max-width: none; padding: 0; }
  .toolbar, .pager, .more, .opens:not(:has([open])), thead button::after { display: none; }
  #filter-note:not(:empty) { display: block; }
  .card, [data-total] tbody:not(:has([open])), tr:not(.opens), .lines li { break-inside: avoid; }
  .said { break-before: avoid; }
  h2, .lead, .group, .subgroup { break-after: avoid; }
  table { overflow: visible; }
  a { color: inherit; text-decoration: none; }
}

@media (forced-colors: active) {
  .bar, .badge { border: 1px solid; }
  .status::before, .badge::before { forced-color-adjust: none; }
}
`;
