import { PAGE_SIZE } from './table';

/** Runs in the page: search, paging and links to rows. It only chooses among rows that were escaped here. */
export const SCRIPT = String.raw`
'use strict';
const PAGE_SIZE = ${PAGE_SIZE};
const [search, changed, found] = ['search', 'changed', 'found'].map((id) => document.getElementById(id));

const textOf = (markup) =>
  markup.replace(/<[^>]*>/g, ' ').replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

class List {
  constructor(section) {
    this.section = section;
    this.find = (selector) => section.querySelector(selector);
    this.rows = JSON.parse(this.find('script').textContent);
    this.matches = this.rows;
    this.page = 0;
    this.buttons = [...section.querySelectorAll('.pager button')];
    for (const button of this.buttons) button.addEventListener('click', () => this.turn(Number(button.value)));
  }

  headingsOver({ under }) {
    return under === undefined ? [] : [...this.headingsOver(this.rows[under]), this.rows[under]];
  }

  filter(words, onlyChanged) {
    const kept = new Set();
    for (const row of this.rows) {
      const headings = this.headingsOver(row);
      row.text ??= textOf([row.markup, ...headings.map(({ heading }) => heading)].join(' ')).toLowerCase();
      if ((onlyChanged && !row.anchor) || !words.every((word) => row.text.includes(word))) continue;
      for (const one of [...headings, row]) kept.add(one);
    }
    this.matches = [...kept];
    this.page = 0;
    const { total } = this.section.dataset;
    const amount = this.matches.filter(({ heading }) => heading === undefined).length.toLocaleString('en');
    this.find('.count').textContent = words.length > 0 || onlyChanged ? amount + ' of ' + total : total;
    this.draw();
  }

  get pages() {
    return Math.ceil(this.matches.length / PAGE_SIZE);
  }

  turn(step) {
    if (this.page + step < 0 || this.page + step >= this.pages) return;
    this.page += step;
    this.draw();
    this.find('h2').focus({ preventScroll: true });
    this.section.scrollIntoView();
  }

  draw(all) {
    const rows = all ? this.matches : this.matches.slice(this.page * PAGE_SIZE, (this.page + 1) * PAGE_SIZE);
    const shown = [...this.headingsOver(rows[0] ?? {}), ...rows];
    const table = this.find('table');
    table.replaceChildren(table.tHead);
    table.insertAdjacentHTML('beforeend', shown.map(({ markup }) => markup).join(''));
    table.hidden = rows.length === 0;
    this.find('.nothing').hidden = rows.length > 0;
    this.find('.pager').hidden = this.pages < 2;
    this.find('.pager span').textContent = 'Page ' + (this.page + 1) + ' of ' + this.pages;
    this.buttons[0].disabled = this.page === 0;
    this.buttons[1].disabled = this.page + 1 >= this.pages;
  }

  open(anchor) {
    this.page = Math.floor(this.matches.findIndex((row) => row.anchor === anchor) / PAGE_SIZE);
    this.draw();
    const row = document.getElementById(anchor);
    row.focus({ preventScroll: true });
    row.scrollIntoView({ block: 'center' });
  }
}

const lists = [...document.querySelectorAll('section[data-total]')].map((section) => new List(section));

function refresh() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const list of lists) list.filter(words, changed.checked);
  found.textContent = lists.map((list) => list.find('.count').textContent).join(', ');
}

// The row may be on another page, or filtered out.
function reveal(hash) {
  const anchor = hash.slice(1);
  const list = lists.find(({ rows }) => rows.some((row) => row.anchor === anchor));
  if (!list) return;
  search.value = '';
  refresh();
  list.open(anchor);
}

function refine() {
  refresh();
  // Results start right under the toolbar, wherever the reader had scrolled to.
  const [{ section }] = lists;
  if (section.getBoundingClientRect().top < 0) section.scrollIntoView();
}

search.addEventListener('input', refine);
changed.addEventListener('change', refine);
addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target === search || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  search.focus();
});
addEventListener('click', ({ target }) => target.hash === location.hash && reveal(target.hash));
addEventListener('hashchange', () => reveal(location.hash));
addEventListener('beforeprint', () => lists.forEach((list) => list.draw(true)));
addEventListener('afterprint', () => lists.forEach((list) => list.draw()));

document.getElementById('filters').hidden = false;
lists.forEach((list) => list.draw());
reveal(location.hash);
`;
