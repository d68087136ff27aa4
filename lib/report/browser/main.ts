// The report's script: search, sorting, paging and links to rows.
import { Answer } from './answer';
import { find } from './dom';
import { List, type Actions } from './list';
import { hashOf, readView, type View } from './view';

const search = find<HTMLInputElement>('#search');
const changed = find<HTMLInputElement>('#changed');
const answer = new Answer();
let view = readView(location.hash);
/** While it is set, a further keystroke replaces the last step of the history, so Back undoes a whole search. */
let isTyping = false;

const actions: Actions = {
  sort(section, column) {
    go({ sort: { ...view.sort, [section]: column }, page: { ...view.page, [section]: 1 } });
  },
  turn({ id, section }, page) {
    go({ page: { ...view.page, [id]: page } });
    find('h2', section).focus({ preventScroll: true });
    section.scrollIntoView();
  },
};

const lists = [...document.querySelectorAll<HTMLElement>('section[data-total]')].map(
  (section) => new List(section, actions),
);

function filterNote({ search: text, onlyChanged }: View): string {
  const parts = [
    text.trim() && `match "${text.trim()}"`,
    onlyChanged && 'have drift or a planned change',
  ].filter(Boolean);
  return parts.length > 0
    ? `The tables show only the rows that ${parts.join(' and ')}. The summary and the coverage count everything.`
    : '';
}

function chooseRows(): void {
  if (search.value !== view.search) search.value = view.search;
  changed.checked = view.onlyChanged;
  const words = view.search.toLowerCase().split(/\s+/).filter(Boolean);
  const filter = { words, exact: answer.show(view.search), onlyChanged: view.onlyChanged };
  for (const list of lists) list.choose(filter, view.sort[list.id]);
  find('#found').textContent = lists.map(({ summary }) => summary).join(', ');
  document.body.classList.toggle('filtered', words.length > 0 || view.onlyChanged);
  find('#filter-note').textContent = filterNote(view);
}

/** Changes the view so that it shows the row which it points at. That may be filtered out, or on another page. */
function bringRowIntoView(anchor: string): void {
  const list = lists.find((one) => one.has(anchor));
  if (!list) return;
  const withNoFilter = { ...view, search: '', onlyChanged: false, page: {} };
  // A sorted table hides its headings.
  for (const wider of [withNoFilter, { ...withNoFilter, sort: {} }]) {
    if (list.pageOf(anchor) !== undefined) break;
    view = wider;
    chooseRows();
  }
  view = { ...view, page: { ...view.page, [list.id]: list.pageOf(anchor) } };
  list.open(anchor);
}

function render(): void {
  chooseRows();
  if (view.at) bringRowIntoView(view.at);
  for (const list of lists) list.draw(view.page[list.id] ?? 1);
  const target = view.at ? document.getElementById(view.at) : null;
  (target?.querySelector('h2') ?? target)?.focus({ preventScroll: true });
  target?.scrollIntoView();
}

function go(change: Partial<View>, typed = false): void {
  view = { ...view, at: undefined, ...change };
  render();
  try {
    if (hashOf(view) !== location.hash)
      history[typed && isTyping ? 'replaceState' : 'pushState'](null, '', hashOf(view));
  } catch {
    // A sandboxed preview may not touch its history. The page works all the same.
  }
  isTyping = typed;
}

function refine(change: Partial<View>, typed: boolean): void {
  go({ ...change, page: {} }, typed);
  // Results start right under the toolbar, wherever the reader had scrolled to.
  const results = find('#results');
  if (results.getBoundingClientRect().top < 0) results.scrollIntoView();
}

search.addEventListener('input', () => refine({ search: search.value }, true));
search.addEventListener('change', () => (isTyping = false));
changed.addEventListener('change', () => refine({ onlyChanged: changed.checked }, false));

addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target === search || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  search.focus();
});
addEventListener('click', (event) => {
  const link = event.target instanceof Element ? event.target.closest('a') : null;
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { at, onlyChanged } = readView(link.hash);
  go(onlyChanged ? { at, onlyChanged, search: '', page: {} } : { at });
});
addEventListener('popstate', () => {
  [view, isTyping] = [readView(location.hash), false];
  render();
});
addEventListener('beforeprint', () => lists.forEach((list) => list.draw('all')));
addEventListener('afterprint', () => lists.forEach((list) => list.draw()));

find('#filters').hidden = false;
document.body.classList.add('scripted');
render();
setTimeout(() => lists.forEach((list) => list.prepare()));
