// The panel beside the map: a finding, ending or scenario with its transcript, or else a room.

const ENDINGS = {exit: 'the game ends', quit: 'the game ends', fault: 'the game breaks'};

class EntryView {
  constructor(entry, map) {
    this.entry = entry;
    this.map = map;
    this.game = data.games[entry.game];
    this.turns = (entry.turns ?? []).map(i => data.turns[i]);
    this.nodes = this.turns.map((turn, i) => this.drawTurn(turn, i));
    this.fired = html('div', {class: 'fired'});
    this.transcript = html('div', {class: 'transcript', tabindex: 0, role: 'group', 'aria-label': 'Transcript'}, this.withSteps());
    refill(byId('detail'),
      html('div', {class: `about ${entry.tone}`},
        html('p', {}, html('span', {class: 'label'}, entry.label), ' ', html('span', {class: 'place'}, entry.place)),
        html('h2', {}, entry.title),
        entry.failure && drawFailure(entry.failure),
        this.game && drawExcerpt(this.game, entry),
        entry.blamed > 0 && entry.fatal > entry.blamed && html('p', {class: 'note'}, 'Go to ', this.jump('the cause', entry.blamed), ' or ', this.jump('the fatal command', entry.fatal)),
        entry.notes?.map(note => html('p', {class: 'note'}, note))),
      this.turns.length > 0 && this.drawStepper(),
      this.transcript.hasChildNodes() && this.transcript);
    if (this.turns.length) {
      this.go(entry.blamed || entry.fatal || this.turns.length - 1);
      const failed = this.transcript.querySelector('.step.failed');
      if (failed) reveal(this.transcript, failed, this.transcript.clientHeight - failed.offsetHeight);
    } else {
      map?.show([], room => room === entry.room ? 'here' : '');
      map?.follow(entry.room);
    }
  }

  jump(words, turn) {
    return button({class: 'link-like', click: () => this.go(turn)}, `${words} (${turn})`);
  }

  drawStepper() {
    const last = this.turns.length - 1;
    this.slider = html('input', {type: 'range', min: 0, max: last, 'aria-label': 'Command', input: () => this.go(this.slider.valueAsNumber)});
    this.position = html('output', {});
    const copy = button({title: 'Copy the commands, one on each line', click: async () => {
      const copied = await navigator.clipboard?.writeText(this.turns.slice(1).map(turn => turn.input + '\n').join('')).then(() => true, () => false);
      copy.textContent = copied ? 'Copied' : 'Not allowed';
    }}, 'Copy');
    return html('div', {class: 'bar stepper'},
      button({id: 'previous', 'aria-label': 'Previous command', click: () => this.step(-1)}, '←'),
      button({id: 'next', 'aria-label': 'Next command', click: () => this.step(1)}, '→'),
      this.slider, this.position, last > 0 && copy);
  }

  drawTurn(turn, i) {
    const fatal = i > 0 && i === this.entry.fatal, blamed = i > 0 && i === this.entry.blamed && !fatal;
    const mark = (present, tone, words) => present && html('span', {class: `label ${tone}`}, words);
    return html('div', {class: `turn${fatal ? ' fatal' : ''}${blamed ? ' blamed' : ''}`, click: () => i !== this.at && getSelection().isCollapsed && this.go(i, true)},
      html('p', {class: 'command'},
        html('span', {class: 'number'}, i > 0 && String(i)),
        i > 0 && turn.input ? html('kbd', {}, turn.input) : html('i', {}, i > 0 ? 'an empty line' : 'the opening'),
        mark(blamed, 'unsure', 'the cause'), mark(fatal, 'bad', 'the fatal command'), mark(turn.won, 'good', 'won'),
        mark(turn.ended && !turn.won, 'quiet', ENDINGS[turn.ended]), mark(turn.draws, 'quiet', `draws ${turn.draws}`)),
      html('pre', {}, data.outputs[turn.output]),
      turn.notes?.map(note => html('p', {class: 'note'}, note)));
  }

  // withSteps puts each step of a scenario before the turns that it played. The opening comes before the first command or check.
  withSteps() {
    const nodes = [];
    let shown = 0;
    const showTurns = until => { for (; shown < Math.min(until, this.nodes.length); shown++) nodes.push(this.nodes[shown]); };
    for (const step of this.entry.steps ?? []) {
      showTurns(Math.min(step.turns, 1));
      nodes.push(html('p', {class: `step ${step.status}`}, html('span', {role: 'img', 'aria-label': step.status}, {passed: '✓', failed: '✗'}[step.status] ?? '–'), step.text));
      showTurns(step.turns);
    }
    showTurns(Infinity);
    return nodes;
  }

  step(by) {
    if (this.turns.length) this.go(Math.max(0, Math.min(this.at + by, this.turns.length - 1)));
  }

  go(at, keepScroll) {
    this.nodes[this.at]?.removeAttribute('aria-current');
    this.at = at;
    this.nodes[at].setAttribute('aria-current', 'step');
    this.nodes[at].append(refill(this.fired, this.drawFired(this.turns[at])));
    this.slider.value = at;
    this.position.textContent = `${at} of ${this.turns.length - 1}`;
    if (!keepScroll) reveal(this.transcript, this.nodes[at], 56);
    this.drawRoute();
  }

  // drawFired shows the rule that the entry is about, and the one that fires least often on this route, which is
  // most likely the one that answered. Timers and the like are folded away.
  drawFired(turn) {
    const rules = (turn.rules ?? []).map(i => this.game.parts[i]);
    const firings = (turn.rules ?? []).map(i => this.turns.filter(other => other.rules?.includes(i)).length);
    const matters = (rule, i) => i === firings.indexOf(Math.min(...firings)) || rule.file === this.entry.file && isAt(rule, this.entry);
    const draw = rule => html('p', {}, sourceLink(this.game, rule, rule.line ? `line ${rule.line}` : 'rule'), ' ', html('code', {}, rule.words));
    const others = rules.filter((rule, i) => !matters(rule, i));
    return [rules.filter(matters).map(draw), others.length > 0 && html('details', {}, html('summary', {}, counted(others.length, 'more rule')), others.map(draw))];
  }

  drawRoute() {
    const moves = [], visited = new Set();
    let from = NONE;
    this.turns.forEach((turn, i) => {
      for (const to of turn.rooms) {
        if (from !== NONE && to !== NONE && from !== to) moves.push({from, to, state: i < this.at ? 'taken' : i === this.at ? 'now' : 'ahead'});
        if (i <= this.at) visited.add(to);
        from = to;
      }
    });
    const here = this.turns[this.at].rooms.at(-1);
    this.map?.show(moves, room => room === here ? 'here' : visited.has(room) ? 'visited' : '');
    this.map?.follow(here);
  }
}

// drawFailure keeps each line's indent when the line wraps.
function drawFailure(failure) {
  return html('div', {class: 'failure'}, failure.split('\n').map(line => {
    const node = html('div', {}, line.trimStart() || ' ');
    node.style.paddingLeft = `${Math.min(line.length - line.trimStart().length, 12)}ch`;
    return node;
  }));
}

function showRoom(game, i, map, entries) {
  const room = game.rooms[i];
  const section = (title, items) => items?.length > 0 && [html('h3', {}, title), html('ul', {}, items.map(item => html('li', {}, item)))];
  const link = (words, click) => button({class: 'link-like', click}, words);
  const way = (exit, other) => [link(game.rooms[other].title, () => chooseRoom(other)), exit.opened && html('span', {class: 'note'}, ' (opened in play)')];
  const arrivals = game.rooms.flatMap((other, from) => other.exits.filter(exit => exit.to === i && from !== i).map(exit => ({exit, from})));
  refill(byId('detail'), html('div', {class: `about whole ${{yes: 'quiet', no: document.body.matches('.run') ? 'unsure' : 'bad', unknown: 'unsure'}[room.reached]}`},
    html('p', {}, html('span', {class: 'label'}, reachWords(game, room)), ' ', html('span', {class: 'place'}, `room ${room.id} `), sourceLink(game, room)),
    html('h2', {tabindex: -1}, room.title),
    html('p', {}, room.description),
    section('What happens here', entries.filter(entry => entry.room === i).map(entry => [`${entry.label}: `, link(entry.title, () => chooseEntry(entry))])),
    section('Ways out', room.exits.map(exit => [html('kbd', {}, exit.direction || 'a turn passing'), ' to ', way(exit, exit.to)])),
    section('Ways in', arrivals.map(({exit, from}) => [html('kbd', {}, exit.direction || 'a turn passing'), ' from ', way(exit, from)])),
    section('What players will try', room.advice?.map(withQuotesInBold))));
  const moves = [...arrivals.map(({from}) => ({from, to: i, state: 'ahead'})), ...room.exits.filter(exit => exit.to !== i).map(exit => ({from: i, to: exit.to, state: 'now'}))];
  map.show(moves, other => other === i ? 'here' : '');
  map.follow(i);
}
