// A game's source, with what play reached and links back to the findings on each line.

import {data, entriesOf, isAt, NONE, rowAt, rowsOf} from './data.js';
import {button, byId, counted, fill, html, note, refill, reveal} from './dom.js';
import {current, go, link, toEntry, toFile} from './state.js';
import {drawCode} from './words.js';

const ROWS_AT_ONCE = 1000;

const MISSED = {
  no: {rule: 'never fired', message: 'never printed', room: 'never entered'},
  unknown: {rule: 'not seen to fire', message: 'not seen printed', room: 'not seen'},
};

const FILTERS = new Map([
  ['missed', row => row.parts.some(part => part.reached !== 'yes')],
  ['rules', row => row.parts.some(part => part.kind === 'rule')],
  ['all', () => true],
]);

const box = byId('source'), fileMenu = byId('file'), filterMenu = byId('show');
let shown = [];

fileMenu.addEventListener('change', () => go(toFile(current().game, fileMenu.selectedIndex)));
filterMenu.addEventListener('change', () => go({show: filterMenu.value}));

// choose returns the game, file, row and filter to show:
// those in the address, or else the entry's line, or else what play missed.
function choose({entry, game, place, show}) {
  if (place.file === NONE && data.games[entry?.game] === game) place = entry;
  const row = rowAt(game, place);
  const has = (file, filter) => rowsOf(game, file).some(FILTERS.get(filter));
  const files = place.file === NONE ? [...game.files.keys()] : [place.file];
  const usual = row ? 'all' : ['missed', 'rules'].find(filter => files.some(file => has(file, filter))) ?? 'all';
  const filter = FILTERS.has(show) ? show : usual;
  return [game, files.find(file => has(file, filter)) ?? files[0], row, filter];
}

export function drawSource(now) {
  if (!now.game?.files.length) {
    shown = [];
    refill(box, note('There is no source to show.'));
    return;
  }
  const wanted = choose(now), [game, file, chosen, filter] = wanted;
  if (!wanted.every((part, i) => part === shown[i])) {
    shown = wanted;
    refill(fileMenu, game.files.map(({name}) => html('option', {}, name))).selectedIndex = file;
    filterMenu.value = filter;
    drawRows(rowsOf(game, file).filter(FILTERS.get(filter)), chosen, backLinks(game, file));
    box.scrollTop = 0;
  }
  const row = box.querySelector('[aria-current]');
  if (row) reveal(box, row, box.clientHeight / 3);
}

// backLinks returns a function that gives a row's links to the entries that name it.
function backLinks(game, file) {
  const named = entriesOf(game).flatMap(entry =>
    [entry, ...entry.related ?? []].filter(place => place.file === file).map(place => ({entry, place})));
  return (row, tabindex) => named.filter(({place}) => isAt(row, place)).map(({entry, place}) =>
    fill(link(toEntry(entry), place === entry ? entry.label : `related: ${entry.label}`),
      {class: `label ${entry.tone}`, title: entry.title, tabindex}));
}

function drawRows(rows, chosen, linksOf) {
  const draw = from =>
    rows.slice(Math.max(from, 0), from + ROWS_AT_ONCE).map(row => drawRow(row, row === chosen, linksOf));
  // more is a button that gives way to the next rows in one direction, and to another like it.
  const more = (from, by) => from < rows.length && from + ROWS_AT_ONCE > 0 && button({class: 'more', click: event => {
    const added = by > 0 ? [...draw(from), more(from + by, by)] : [more(from + by, by), ...draw(from)];
    event.target.replaceWith(...added.filter(Boolean));
    box.focus({preventScroll: true});
  }}, by > 0 ? 'Show later lines' : 'Show earlier lines');
  const from = Math.max(0, rows.indexOf(chosen) - ROWS_AT_ONCE / 2);
  refill(box, more(from - ROWS_AT_ONCE, -ROWS_AT_ONCE), draw(from), more(from + ROWS_AT_ONCE, ROWS_AT_ONCE),
    !rows.length && note('There are no such lines in this file.'));
}

function drawRow(row, isChosen, linksOf) {
  const worst = ['no', 'unknown', 'yes'].map(reached => row.parts.find(part => part.reached === reached)).find(Boolean);
  const state = worst && (MISSED[worst.reached]?.[worst.kind] ?? (worst.turns ? counted(worst.turns, 'turn') : '✓'));
  const links = linksOf(row, isChosen ? 0 : -1);
  const reached = worst ? `reached-${worst.reached}` : '';
  return html('div', {class: `row ${reached}`, 'aria-current': isChosen ? 'location' : undefined},
    html('span', {class: 'number'}, String(row.line ?? '')),
    fill(drawCode(row), {}, links.length > 0 && html('p', {class: 'findings'}, links)),
    html('span', {class: 'state'}, state));
}
