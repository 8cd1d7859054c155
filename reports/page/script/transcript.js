// An entry's transcript, and the bar that steps through it.

import {copyButton, withInput} from './copy.js';
import {data, isAt} from './data.js';
import {button, counted, html, label, note, oneTabStop, reveal, setTabStop} from './dom.js';
import {indexOfStep, turnsOf} from './route.js';
import {adjust, current, toStep} from './state.js';
import {sourceLink, withLinks} from './words.js';

const ENDINGS = {exit: 'the game ends', quit: 'the game ends', fault: 'the game breaks'};
const STEP_SIGNS = {passed: '✓', failed: '✗', skipped: '–'};

export function stepBy(change) {
  const {entry, step} = current(), turns = entry ? turnsOf(entry) : [];
  if (!turns.length) return;
  const to = Math.max(0, Math.min(indexOfStep(entry, step) + change, turns.length - 1));
  adjust(toStep(turns[to].number));
}

export const drawInput = turn =>
  turn.number && turn.input ? html('kbd', {}, turn.input) : html('i', {}, turn.number ? 'an empty line' : 'the opening');

export class Transcript {
  constructor(entry) {
    this.entry = entry;
    this.game = data.games[entry.game];
    this.turns = turnsOf(entry);
    this.nodes = this.turns.map(turn => this.drawTurn(turn));
    this.box = html('div', {class: 'transcript', tabindex: 0, role: 'group', 'aria-label': 'Transcript'},
      this.withSteps());
    setTabStop(this.box, null);
    this.bar = this.turns.length > 0 && this.drawBar();
  }

  drawBar() {
    const {replay, typed} = this.entry, commands = this.turns.slice(1).map(turn => turn.input);
    const slide = () => adjust(toStep(this.turns[this.slider.valueAsNumber].number));
    this.slider = html('input', {type: 'range', min: 0, max: commands.length, 'aria-label': 'Command', input: slide});
    this.position = html('output', {});
    const heading = this.turns.some(turn => turn.draws) ? [`# Play this with: ${replay} --script FILE`] : [];
    return html('div', {class: 'bar stepper'},
      button({id: 'previous', tabindex: -1, 'aria-label': 'Previous command', click: () => stepBy(-1)}, '←'),
      button({id: 'next', tabindex: -1, 'aria-label': 'Next command', click: () => stepBy(1)}, '→'),
      this.slider, this.position,
      replay && copyButton({id: 'copy', title: 'Copy a command that plays this again in a terminal'}, 'Copy replay',
        () => typed ? withInput(replay, commands) : replay + '\n'),
      typed && copyButton({id: 'copy-commands', title: 'Copy the commands, for a walkthrough file'}, 'Commands',
        () => [...heading, ...commands, ''].join('\n')));
  }

  drawTurn(turn) {
    const marks = this.entry.marks?.filter(mark => mark.turn === turn.number) ?? [];
    const choose = event => getSelection().isCollapsed && !event.target.closest('.fired') && adjust(toStep(turn.number));
    return html('div', {class: `turn ${marks.length ? `marked ${marks[0].tone}` : ''}`, click: choose},
      html('p', {class: 'command'},
        html('span', {class: 'number'}, turn.number > 0 && String(turn.number)), drawInput(turn),
        marks.map(mark => label(`${mark.tone} mark`, mark.words)),
        turn.won ? label('good', 'won') : turn.ended && label('quiet', ENDINGS[turn.ended]),
        turn.draws && label('quiet', `draws ${turn.draws}`)),
      html('pre', {}, data.outputs[turn.output]),
      turn.notes?.map(words => note(withLinks(this.game, words))));
  }

  // withSteps puts each step of a scenario before the turns that it played, and the opening before them all.
  withSteps() {
    const nodes = [];
    let next = 0;
    const addTurns = until => {
      for (; this.turns[next]?.number < until; next++) {
        const gap = this.turns[next].number - this.turns[next - 1]?.number - 1;
        if (gap > 0) nodes.push(html('p', {class: 'step gap'}, `${counted(gap, 'command')} left out of this page`));
        nodes.push(this.nodes[next]);
      }
    };
    for (const step of this.entry.steps ?? []) {
      addTurns(Math.min(step.turns, 1));
      const sign = html('span', {role: 'img', 'aria-label': step.status}, STEP_SIGNS[step.status]);
      nodes.push(html('p', {class: `step ${step.status}`}, sign, step.text));
      addTurns(step.turns);
    }
    addTurns(Infinity);
    return nodes;
  }

  show(step) {
    const at = indexOfStep(this.entry, step), node = this.nodes[at];
    if (!node || node === this.shown) return;
    this.shown?.removeAttribute('aria-current');
    this.fired?.remove();
    this.shown = node;
    this.fired = oneTabStop(this.drawFired(this.turns[at]));
    node.setAttribute('aria-current', 'step');
    node.append(this.fired);
    this.slider.value = at;
    this.position.textContent = `${this.turns[at].number} of ${this.turns.at(-1).number}`;
    this.revealShown();
  }

  // revealShown leaves a little of the turn before in view, if there is room.
  revealShown() {
    if (!this.shown) return;
    reveal(this.box, this.shown, Math.max(0, Math.min(40, this.box.clientHeight - this.shown.offsetHeight)));
  }

  // drawFired shows the rule that the entry is about, and the one that fires least often on this route, which is
  // most likely the one that answered. Timers and the like are folded away.
  drawFired(turn) {
    const ids = turn.rules ?? [], rules = ids.map(id => this.game.parts[id]);
    const firings = ids.map(id => this.turns.filter(other => other.rules?.includes(id)).length);
    const rarest = firings.indexOf(Math.min(...firings));
    const matters = (rule, i) => i === rarest || rule.file === this.entry.file && isAt(rule, this.entry);
    const draw = rule => html('p', {},
      sourceLink(this.game, rule, rule.line ? `line ${rule.line}` : 'rule'), ' ', html('code', {}, rule.words));
    const others = rules.filter((rule, i) => !matters(rule, i));
    const folded = html('details', {}, html('summary', {}, counted(others.length, 'more rule')), others.map(draw));
    return html('div', {class: 'fired'}, rules.filter(matters).map(draw), others.length > 0 && folded);
  }
}
