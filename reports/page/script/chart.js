// The window on the map: what it shows, its zoom, and the search for a room.

import {data, NONE} from './data.js';
import {byId, counted, note, refill} from './dom.js';
import {READABLE_SCALE, RoomMap} from './map.js';
import {routeOf, turnsOf} from './route.js';
import {current, go, toRoom} from './state.js';

const LARGEST_FIT = 1.25;
const chart = byId('chart'), search = byId('search');
let map, wasWide;

export function drawChart(now) {
  if (!now.game?.rooms.length) {
    map = undefined;
    refill(chart, note('There are no rooms to show.'));
    refill(byId('legend'));
    return;
  }
  const isNew = map?.game !== now.game;
  if (isNew) {
    map = new RoomMap(now.game);
    refill(chart, map.node);
    refill(byId('legend'), map.legend());
  }
  if (isNew || now.wide !== wasWide) zoom(Math.max(fittingScale(), READABLE_SCALE));
  wasWide = now.wide;
  const route = routeToShow(now);
  map.showRoute(route);
  if (isNew) showMatches();
  if (isNew || route.here !== NONE) bringIntoView(route.here === NONE ? now.game.first : route.here);
}

// routeToShow is the chosen room's ways, or else the entry's route, or else the ways of the entry's room.
function routeToShow({entry, game, room, step}) {
  const ofThisGame = room === NONE && data.games[entry?.game] === game;
  if (ofThisGame && turnsOf(entry).length) return routeOf(entry, step);
  const here = ofThisGame ? entry.room : room;
  if (here === NONE) return {moves: [], here};
  const {exits, neighbours = []} = game.rooms[here];
  const arrivals = [...game.rooms.keys()].filter(from => game.rooms[from].exits.some(exit => exit.to === here));
  const moves = [
    ...arrivals.map(from => ({from, to: here, state: 'ahead'})),
    ...exits.map(exit => ({from: here, to: exit.to, state: 'now'})),
    ...neighbours.map(from => ({from, to: here, state: 'wanted'})),
  ];
  return {moves: moves.filter(move => move.from !== move.to), here};
}

const fittingScale = () =>
  Math.min((chart.offsetWidth - 2) / map.width, (chart.offsetHeight - 2) / map.height, LARGEST_FIT);

// zoom keeps the middle of the view where it is.
function zoom(scale) {
  const x = (chart.scrollLeft + chart.clientWidth / 2) / chart.scrollWidth;
  const y = (chart.scrollTop + chart.clientHeight / 2) / chart.scrollHeight;
  map.setScale(Math.max(Math.min(scale, 3), Math.min(fittingScale(), 0.3)));
  chart.scrollTo(x * chart.scrollWidth - chart.clientWidth / 2, y * chart.scrollHeight - chart.clientHeight / 2);
}

// bringIntoView moves a room to the middle, unless it is well in view already.
function bringIntoView(room) {
  if (!map.rooms[room]) return;
  const view = chart.getBoundingClientRect(), box = map.rooms[room].getBoundingClientRect(), margin = 60;
  const shift = (start, end) => {
    const inView = box[start] >= view[start] + margin && box[end] <= view[end] - margin;
    return inView ? 0 : (box[start] + box[end] - view[start] - view[end]) / 2;
  };
  chart.scrollBy(shift('left', 'right'), shift('top', 'bottom'));
}

const withoutAccents = words => words.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().trim();

// showMatches marks the rooms whose title holds what was typed, or whose id it is, and returns them.
function showMatches() {
  const wanted = withoutAccents(search.value), rooms = map.game.rooms;
  const matches = [...rooms.keys()].filter(i =>
    wanted && (withoutAccents(rooms[i].title).includes(wanted) || withoutAccents(rooms[i].id) === wanted));
  map.showMatches(matches);
  byId('matches').textContent = wanted && counted(matches.length, 'room');
  return matches;
}

search.addEventListener('input', () => map && bringIntoView(showMatches()[0]));
// Enter opens each match in turn.
search.addEventListener('keydown', event => {
  const matches = event.key === 'Enter' && map ? showMatches() : [];
  if (matches.length) go(toRoom(map.game, matches[(matches.indexOf(current().room) + 1) % matches.length]));
});

byId('zoom-in').addEventListener('click', () => map && zoom(map.scale * 1.25));
byId('zoom-out').addEventListener('click', () => map && zoom(map.scale / 1.25));
byId('zoom-fit').addEventListener('click', () => map && zoom(fittingScale()));

// A mouse pulls the map about, as a finger does.
chart.addEventListener('pointermove', event => {
  const dragging = event.pointerType === 'mouse' && event.buttons === 1 && event.target !== chart;
  if (dragging) chart.scrollBy(-event.movementX, -event.movementY);
});
