// Where the reader is. Controls change it only through go(), and both the address and the page are drawn from it.
//
// The address is the entry's anchor, then the other fields: #dead-end-18ac6b2d&step=3&view=source&file=a.aws&line=38
// Rooms, games and files go by name, so that a link still leads to them in the next report.

import {data, NONE} from './data.js';
import {hasModifier, html} from './dom.js';

const FIELDS = ['step', 'room', 'game', 'view', 'file', 'line', 'byte', 'show', 'wide'];

let state = {}, draw, pendingWrite;

function parse(hash) {
  const parameters = new URLSearchParams(hash.slice(1)), [first] = parameters.keys();
  const parsed = Object.fromEntries(FIELDS.map(field => [field, parameters.get(field) ?? undefined]));
  return {...parsed, entry: first && !FIELDS.includes(first) ? first : data.opening};
}

export function address(change = {}) {
  const next = {...state, ...change};
  const fields = FIELDS.filter(field => next[field] !== undefined)
    .map(field => `${field}=${encodeURIComponent(next[field])}`);
  return '#' + [encodeURIComponent(next.entry), ...fields].filter(Boolean).join('&');
}

// current looks up what the state names. Missing is an anchor that this report does not have.
export function current() {
  const entry = data.entries.find(e => e.anchor === state.entry) ??
    data.entries.find(e => e.aliases?.includes(state.entry));
  const game = data.games.find(g => g.name === state.game) ?? data.games[entry?.game ?? 0];
  const file = game?.files.findIndex(f => f.name === state.file) ?? NONE;
  return {
    entry, game, missing: entry ? '' : state.entry,
    step: /^\d+$/.test(state.step) ? Number(state.step) : entry?.focus ?? 0,
    room: game?.rooms.findIndex(room => room.id === state.room) ?? NONE,
    place: {file, line: Number(state.line), offset: Number(state.byte)},
    view: state.view, show: state.show, wide: state.wide !== undefined,
  };
}

// go makes a change that Back undoes.
export function go(change) {
  writeAddress();
  if (address(change) !== address()) history.pushState(null, '', address(change));
  state = parse(address(change));
  draw(current(), change);
}

// adjust makes a small change, such as a step, that Back passes over.
// Browsers limit how often the address may change, so that waits for a pause.
export function adjust(change) {
  state = parse(address(change));
  clearTimeout(pendingWrite);
  pendingWrite = setTimeout(writeAddress, 100);
  draw(current());
}

function writeAddress() {
  if (pendingWrite) history.replaceState(null, '', address());
  cancelWrite();
}

function cancelWrite() {
  clearTimeout(pendingWrite);
  pendingWrite = undefined;
}

// followAddress draws the page now and after each change. If the reader asked for something, draw is told what.
export function followAddress(drawPage) {
  const read = () => {
    cancelWrite();
    state = parse(location.hash);
    draw(current(), location.hash ? state : undefined);
  };
  draw = drawPage;
  history.scrollRestoration = 'manual';
  addEventListener('popstate', read);
  read();
}

// These are the changes that links make.
const NO_LINE = {file: undefined, line: undefined, byte: undefined};
const gameName = game => data.games.length > 1 ? game.name : undefined;

export const toEntry = entry => ({...NO_LINE, entry: entry.anchor, step: undefined, room: undefined, game: undefined});
export const toStep = step => ({step, room: undefined, game: undefined});
export const toRoom = (game, room) => ({room: game.rooms[room].id, game: gameName(game)});
export const toGame = game => ({...NO_LINE, room: undefined, game: game.name});
export const toFile = (game, file) => ({...NO_LINE, view: 'source', file: game.files[file].name, game: gameName(game)});
export const toLine = (game, {file, line, offset}) =>
  ({...toFile(game, file), line: line || undefined, byte: line ? undefined : offset, show: undefined});

// follow returns a listener for clicks on a link. It leaves to the browser those that ask for a new tab.
export const follow = change => event => {
  event.stopPropagation();
  if (hasModifier(event)) return;
  event.preventDefault();
  go(change);
};

export const link = (change, ...children) => html('a', {href: address(change), click: follow(change)}, children);
