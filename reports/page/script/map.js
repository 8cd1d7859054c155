// One game's map. Its layout arrives finished, in units; this draws it and lays a route over it.

import {entriesOf, reachWords} from './data.js';
import {fill, hasModifier, html, refill, svg} from './dom.js';
import {
  along, drawArrow, drawDirection, drawLine, drawPin, inPixels, PINS, ROOM_HEIGHT, ROOM_WIDTH, UNIT,
} from './shapes.js';
import {go, toRoom} from './state.js';
import {drawOverviewTitles, drawTitle, wrapTitle} from './titles.js';

export const READABLE_SCALE = 0.85;
const ARROWS = {ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0]};

export class RoomMap {
  constructor(game) {
    this.game = game;
    this.titles = game.rooms.map(room => wrapTitle(room.title));
    this.pins = game.rooms.map((_, i) => new Set(i === game.first ? ['start'] : []));
    for (const entry of entriesOf(game)) if (entry.pin) this.pins[entry.room]?.add(entry.pin);
    for (const link of game.map.links) if (!link.path.length) this.pins[link.to].add('more');
    this.links = new Map(game.map.links.map(link => [`${link.from} ${link.to}`, link]));
    this.width = game.map.width * UNIT;
    this.height = game.map.height * UNIT;

    const drawn = game.map.links.filter(link => link.path.length);
    const directions = drawn.map(({path, out, back}) =>
      [drawDirection(out, path.map(inPixels)), drawDirection(back, path.map(inPixels).toReversed())]);
    this.rooms = game.rooms.map((_, i) => this.drawRoom(i));
    this.route = svg('g', {});
    this.overview = svg('g', {class: 'titles', 'aria-hidden': true});
    this.node = svg('svg', {viewBox: `0 0 ${this.width} ${this.height}`, role: 'group', 'aria-label': 'Rooms'},
      drawn.map(link => this.drawLink(link)), this.route, this.rooms,
      svg('g', {class: 'directions'}, directions), this.overview);
    this.setTabStop(Math.max(game.first, 0));
  }

  centre(room) {
    const corner = inPixels(this.game.map.rooms[room]);
    return {x: corner.x + ROOM_WIDTH / 2, y: corner.y + ROOM_HEIGHT / 2};
  }

  drawRoom(i) {
    const room = this.game.rooms[i], {x, y} = this.centre(i), pins = [...this.pins[i]];
    const missed = room.reached === 'yes' ? [] : [reachWords(this.game, room)];
    const words = [room.title, ...missed, ...pins.map(pin => PINS[pin].meaning)].join(', ');
    const attributes = {
      class: `room reached-${room.reached} ${pins.join(' ')}`, transform: `translate(${x} ${y})`,
      role: 'button', tabindex: -1, 'aria-label': words,
      click: () => go(toRoom(this.game, i)), keydown: event => this.pressKey(event, i),
    };
    return svg('g', attributes,
      svg('title', {}, `${words} (room ${room.id})`),
      svg('rect', {x: -ROOM_WIDTH / 2, y: -ROOM_HEIGHT / 2, width: ROOM_WIDTH, height: ROOM_HEIGHT, rx: 6}),
      drawTitle(this.titles[i]),
      pins.map((pin, n) => drawPin(pin, 12 - ROOM_WIDTH / 2 + 18 * n, -ROOM_HEIGHT / 2 - 2)));
  }

  drawLink(link) {
    const line = link.path.map(inPixels), title = room => this.game.rooms[room].title;
    const way = (from, direction, to) => `${title(from)}: ${direction || 'a turn passing'} leads to ${title(to)}`;
    return svg('g', {class: `link${link.opened ? ' opened' : ''}${link.oneWay ? ' one-way' : ''}`},
      svg('title', {}, way(link.from, link.out, link.to), !link.oneWay && '\n' + way(link.to, link.back, link.from)),
      drawLine(line), link.oneWay && drawArrow(line));
  }

  // between returns the line from one room to another: its link's, or else a straight one.
  between(from, to) {
    const path = this.links.get(`${from} ${to}`)?.path ?? this.links.get(`${to} ${from}`)?.path.toReversed();
    if (path?.length) return path.map(inPixels);
    const a = this.centre(from), b = this.centre(to);
    const inside = Math.min(ROOM_WIDTH / 2 / Math.abs(b.x - a.x), ROOM_HEIGHT / 2 / Math.abs(b.y - a.y));
    return [along(a, b, inside), along(b, a, inside)];
  }

  // showRoute marks rooms, and draws moves between them. Each move is {from, to, state}; a later one covers an earlier.
  showRoute({moves, visited, here}) {
    const latest = new Map();
    for (const move of moves) {
      const key = `${Math.min(move.from, move.to)} ${Math.max(move.from, move.to)}`;
      if (move.state !== 'ahead' || !latest.has(key)) latest.set(key, move);
    }
    refill(this.route, [...latest.values()].map(({from, to, state}) => {
      const line = this.between(from, to);
      return svg('g', {class: `move ${state}`}, drawLine(line), ['now', 'wanted'].includes(state) && drawArrow(line));
    }));
    this.rooms.forEach((node, i) => node.dataset.route = i === here ? 'here' : visited?.has(i) ? 'visited' : '');
    if (this.rooms[here]) this.setTabStop(here);
    this.drawOverview();
  }

  showMatches(matches) {
    this.rooms.forEach((node, i) => node.classList.toggle('match', matches.includes(i)));
    this.drawOverview();
  }

  setScale(scale) {
    this.scale = scale;
    fill(this.node, {width: Math.floor(this.width * scale), height: Math.floor(this.height * scale)});
    this.node.classList.toggle('overview', scale < READABLE_SCALE);
    this.drawOverview();
  }

  // drawOverview names as many rooms as can be read on a small map, those that matter most first.
  drawOverview() {
    const ranks = ['[data-route=here]', '.match', '.lost', '.start, .win', '.reached-no', '*'];
    const titles = this.scale < READABLE_SCALE ? this.rooms.map((node, i) => {
      const rank = ranks.findIndex(selector => node.matches(selector));
      return {...this.centre(i), lines: this.titles[i], rank, kind: rank < 2 ? 'chosen' : ''};
    }) : [];
    refill(this.overview, drawOverviewTitles(titles.sort((a, b) => a.rank - b.rank), this.scale));
  }

  setTabStop(room) {
    this.tabStop?.setAttribute('tabindex', -1);
    this.tabStop = fill(this.rooms[room], {tabindex: 0});
  }

  pressKey(event, room) {
    if (hasModifier(event)) return;
    if (event.key === 'Enter' || event.key === ' ') {
      go(toRoom(this.game, room));
    } else if (ARROWS[event.key]) {
      this.setTabStop(this.nearest(room, ...ARROWS[event.key]));
      this.tabStop.focus({preventScroll: true});
      this.tabStop.scrollIntoView({block: 'nearest', inline: 'nearest'});
    } else {
      return;
    }
    event.preventDefault();
  }

  // nearest returns the room that lies most nearly one step away.
  nearest(room, stepX, stepY) {
    const from = this.centre(room);
    let best = room, least = Infinity;
    this.rooms.forEach((_, i) => {
      const x = this.centre(i).x - from.x, y = this.centre(i).y - from.y;
      const ahead = x * stepX + y * stepY, distance = ahead + 2 * Math.abs(x * stepY + y * stepX);
      if (ahead > 0 && distance < least) [best, least] = [i, distance];
    });
    return best;
  }

  // legend explains only what this map has.
  legend() {
    const {rooms, map, missed} = this.game, line = [{x: 1, y: 9}, {x: 27, y: 9}];
    const key = (present, meaning, kind, ...shapes) => present && html('li', {},
      svg('svg', {width: kind ? 28 : 18, height: 18, 'aria-hidden': true}, svg('g', {class: kind}, shapes)), meaning);
    const box = () => svg('rect', {x: 2, y: 2, width: 24, height: 14, rx: 3});
    return [
      key(true, 'route', 'move taken', drawLine(line)),
      key(map.links.some(link => link.oneWay), 'one way', 'link', drawLine(line), drawArrow(line)),
      key(map.links.some(link => link.opened), 'opened in play', 'link opened', drawLine(line)),
      key(rooms.some(room => room.reached === 'no'), missed, 'room reached-no', box()),
      key(rooms.some(room => room.reached === 'unknown'), 'not seen', 'room reached-unknown', box()),
      key(rooms.some(room => room.neighbours), 'could lead here', 'move wanted', drawLine(line), drawArrow(line)),
      Object.entries(PINS).map(([pin, {meaning}]) =>
        key(this.pins.some(pins => pins.has(pin)), meaning, '', drawPin(pin, 9, 9))),
    ];
  }
}
