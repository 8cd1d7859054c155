// The map. Its layout arrives finished, in units; this draws it and lays a route over it.

const UNIT = 12, ROOM_WIDTH = 8 * UNIT, ROOM_HEIGHT = 4 * UNIT;
const READABLE_SCALE = 0.8, LARGEST_FIT = 1.35;

const PINS = {
  start: {sign: '▶\uFE0E', meaning: 'start'},
  win: {sign: '★', meaning: 'win'},
  ending: {sign: '†', meaning: 'ending'},
  more: {sign: '+', meaning: 'more ways in'},
  lost: {sign: '!', meaning: 'lost here'},
};
const SHORT_DIRECTIONS = {up: 'up', down: 'dn', in: 'in', out: 'out'};

class RoomMap {
  constructor(game, entries, chooseRoom) {
    this.game = game;
    this.pins = game.rooms.map((_, i) => new Set(i === game.first ? ['start'] : []));
    for (const entry of entries) if (entry.pin) this.pins[entry.room]?.add(entry.pin);
    for (const link of game.map.links) if (!link.path.length) this.pins[link.to].add('more');
    this.links = new Map(game.map.links.map(link => [`${link.from} ${link.to}`, link]));
    this.overlay = svg('g', {});
    this.rooms = game.rooms.map((_, i) => this.drawRoom(i, chooseRoom));
    this.width = game.map.width * UNIT;
    this.height = game.map.height * UNIT;
    this.node = svg('svg', {viewBox: `0 0 ${this.width} ${this.height}`, role: 'group', 'aria-label': 'Rooms'},
      game.map.links.filter(link => link.path.length).map(link => this.drawLink(link)), this.overlay, this.rooms);
    this.tabStop = this.rooms[Math.max(game.first, 0)];
    this.tabStop?.setAttribute('tabindex', 0);
  }

  centre(room) {
    const corner = this.game.map.rooms[room];
    return {x: corner.x * UNIT + ROOM_WIDTH / 2, y: corner.y * UNIT + ROOM_HEIGHT / 2};
  }

  drawRoom(i, chooseRoom) {
    const room = this.game.rooms[i], {x, y} = this.centre(i), lines = wrapTitle(room.title), pins = [...this.pins[i]];
    const label = [room.title, room.reached !== 'yes' && reachWords(this.game, room), ...pins.map(pin => PINS[pin].meaning)].filter(Boolean).join(', ');
    return svg('g', {
      class: `room reached-${room.reached} ${pins.join(' ')}`, transform: `translate(${x} ${y})`, role: 'button', tabindex: -1, 'aria-label': label,
      click: () => chooseRoom(i), keydown: event => this.pressKey(event, i, chooseRoom),
    },
    svg('title', {}, `${label} (room ${room.id})`),
    svg('rect', {x: -ROOM_WIDTH / 2, y: -ROOM_HEIGHT / 2, width: ROOM_WIDTH, height: ROOM_HEIGHT, rx: 6}),
    lines.map((line, n) => svg('text', {y: (n - (lines.length - 1) / 2) * 13 + 4, ...squeeze(line)}, line)),
    pins.map((pin, n) => drawPin(pin, 12 - ROOM_WIDTH / 2 + 18 * n, -ROOM_HEIGHT / 2 - 2)));
  }

  drawLink(link) {
    const points = link.path.map(inPixels), backwards = points.toReversed();
    const way = (from, direction, to) => `${this.game.rooms[from].title}: ${direction || 'a turn passing'} leads to ${this.game.rooms[to].title}`;
    return svg('g', {class: `link${link.opened ? ' opened' : ''}${link.oneWay ? ' one-way' : ''}`},
      svg('title', {}, way(link.from, link.out, link.to), !link.oneWay && '\n' + way(link.to, link.back, link.from)),
      svg('path', {d: roundedPath(points)}),
      link.oneWay && drawArrow(backwards),
      drawDirection(link.out, points), drawDirection(link.back, backwards));
  }

  // between returns the points of the line from one room to another: its link's, or else a straight one.
  between(from, to) {
    const path = this.links.get(`${from} ${to}`)?.path ?? this.links.get(`${to} ${from}`)?.path.toReversed();
    if (path?.length) return path.map(inPixels);
    const a = this.centre(from), b = this.centre(to);
    const inside = Math.min(ROOM_WIDTH / 2 / Math.abs(b.x - a.x), ROOM_HEIGHT / 2 / Math.abs(b.y - a.y));
    return [along(a, b, inside), along(b, a, inside)];
  }

  // show marks rooms, and draws moves between them. Each move is {from, to, state}; a later one covers an earlier.
  show(moves, classOfRoom) {
    const latest = new Map();
    for (const move of moves) {
      const key = `${Math.min(move.from, move.to)} ${Math.max(move.from, move.to)}`;
      if (move.state !== 'ahead' || !latest.has(key)) latest.set(key, move);
    }
    refill(this.overlay, [...latest.values()].map(({from, to, state}) => {
      const points = this.between(from, to);
      return svg('g', {class: `move ${state}`}, svg('path', {d: roundedPath(points)}), state === 'now' && drawArrow(points.toReversed()));
    }));
    this.rooms.forEach((node, i) => node.dataset.route = classOfRoom(i));
  }

  // attach puts the map in the page, whole if its words can then be read.
  attach() {
    if (this.node.isConnected) return;
    refill(byId('chart'), this.node);
    refill(byId('legend'), this.legend());
    this.zoom(Math.max(this.fittingScale(), READABLE_SCALE));
    this.follow(this.game.first);
  }

  fittingScale() {
    const chart = byId('chart');
    return Math.min((chart.offsetWidth - 2) / this.width, (chart.offsetHeight - 2) / this.height, LARGEST_FIT);
  }

  // zoom keeps the middle of the view where it is.
  zoom(scale) {
    const chart = byId('chart');
    const x = (chart.scrollLeft + chart.clientWidth / 2) / chart.scrollWidth, y = (chart.scrollTop + chart.clientHeight / 2) / chart.scrollHeight;
    this.scale = Math.max(Math.min(scale, 3), Math.min(this.fittingScale(), 0.3));
    fill(this.node, {width: Math.floor(this.width * this.scale), height: Math.floor(this.height * this.scale)}, []);
    chart.scrollTo(x * chart.scrollWidth - chart.clientWidth / 2, y * chart.scrollHeight - chart.clientHeight / 2);
  }

  // follow brings a room to the middle of the view, unless it is well in view already.
  follow(room) {
    if (!this.rooms[room]) return;
    const chart = byId('chart'), view = chart.getBoundingClientRect(), box = this.rooms[room].getBoundingClientRect(), margin = 40;
    if (box.left < view.left + margin || box.right > view.right - margin) chart.scrollLeft += (box.left + box.right - view.left - view.right) / 2;
    if (box.top < view.top + margin || box.bottom > view.bottom - margin) chart.scrollTop += (box.top + box.bottom - view.top - view.bottom) / 2;
  }

  pressKey(event, room, chooseRoom) {
    const step = {ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0]}[event.key];
    if (event.key === 'Enter' || event.key === ' ') chooseRoom(room);
    else if (step && !event.altKey && !event.metaKey) this.focus(this.nearest(room, ...step));
    else return;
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

  focus(room) {
    this.tabStop.setAttribute('tabindex', -1);
    this.tabStop = fill(this.rooms[room], {tabindex: 0}, []);
    this.tabStop.focus({preventScroll: true});
    this.follow(room);
  }

  // legend explains only what this map has.
  legend() {
    const {rooms, map, missed} = this.game, line = [{x: 1, y: 9}, {x: 27, y: 9}], path = () => svg('path', {d: roundedPath(line)});
    const key = (present, meaning, kind, ...shapes) =>
      present && html('li', {}, svg('svg', {width: kind ? 28 : 18, height: 18, 'aria-hidden': true}, svg('g', {class: kind}, shapes)), meaning);
    const box = () => svg('rect', {x: 2, y: 2, width: 24, height: 14, rx: 3});
    return [
      key(true, 'route', 'move taken', path()),
      key(map.links.some(link => link.oneWay), 'one way', 'link', path(), drawArrow(line.toReversed())),
      key(map.links.some(link => link.opened), 'opened in play', 'link opened', path()),
      key(rooms.some(room => room.reached === 'no'), missed, 'room reached-no', box()),
      key(rooms.some(room => room.reached === 'unknown'), 'not seen', 'room reached-unknown', box()),
      Object.keys(PINS).map(pin => key(this.pins.some(pins => pins.has(pin)), PINS[pin].meaning, '', drawPin(pin, 9, 9))),
    ];
  }
}

function reachWords(game, room) {
  return {yes: 'reached', no: game.missed, unknown: 'not seen; whether it can be reached is unknown'}[room.reached];
}

// dragToScroll lets a mouse pull the map about, as a finger does.
function dragToScroll(box) {
  box.addEventListener('pointermove', event => {
    if (event.pointerType === 'mouse' && event.buttons === 1 && event.target !== box) box.scrollBy(-event.movementX, -event.movementY);
  });
}
