// The panel beside the list: a finding, ending or scenario with its transcript, or else a room.

import {data, entriesOf, NONE, reachWords, rowAt} from './data.js';
import {byId, html, label, note, oneTabStop, refill, withQuotesInBold} from './dom.js';
import {indexOfStep, turnsOf} from './route.js';
import {link, toEntry, toRoom, toStep} from './state.js';
import {drawInput, Transcript} from './transcript.js';
import {drawCode, drawSection, sourceLink, titledList, withLinks} from './words.js';

const panel = byId('detail');
const LONG_FAILURE = 10; // lines
let shown, transcript;

new ResizeObserver(() => transcript?.revealShown()).observe(panel);

export function drawDetail({entry, missing, game, room, step}) {
  const subject = game?.rooms[room] ?? entry ?? missing;
  if (subject !== shown) {
    shown = subject;
    transcript = entry && subject === entry ? new Transcript(entry) : undefined;
    const about = transcript ? aboutEntry(entry) : room !== NONE ? aboutRoom(game, room, entry) : aboutNothing(missing);
    refill(panel, oneTabStop(about), transcript?.bar, transcript?.box.hasChildNodes() && transcript.box);
    panel.classList.toggle('long', transcript?.entry.failure?.split('\n').length > LONG_FAILURE);
    panel.scrollTop = 0;
  }
  transcript?.show(step);
}

const drawAbout = (tone, ...children) => html('div', {class: `about ${tone}`}, children);
const drawKind = (words, ...place) => html('p', {}, label('', words), ' ', html('span', {class: 'place'}, place));

function aboutNothing(missing) {
  if (!missing) return drawAbout('quiet', note('Choose something in the list, or a room on the map.'));
  return drawAbout('unsure missing', drawKind('not in this report', missing),
    html('h2', {}, 'This link leads to something that is not in this report.'),
    html('p', {}, 'It may have been fixed, or its rule or scenario rewritten, since the link was made.'));
}

function aboutEntry(entry) {
  const game = data.games[entry.game], row = rowAt(game, entry);
  const marks = entry.marks?.filter(mark => mark.tone !== 'quiet') ?? [];
  const drawMark = ({turn, tone, words}) => html('li', {},
    label(`${tone} mark`, words), ' ',
    link(toStep(turn), drawInput(turnsOf(entry)[indexOfStep(entry, turn)]), turn > 0 && ` (${turn})`));
  return drawAbout(entry.tone, drawKind(entry.label, entry.place),
    html('h2', {}, withLinks(game, entry.title)),
    marks.length > 0 && html('ul', {class: 'marks'}, marks.map(drawMark)),
    entry.failure && drawFailure(game, entry),
    row && html('div', {class: 'excerpt'}, sourceLink(game, entry, String(row.line ?? 'source')), drawCode(row)),
    entry.sections?.map(section => drawSection(game, section)),
    entry.notes && html('div', {}, entry.notes.map(words => note(words))));
}

// drawFailure colours a diff, and keeps each line's indent when the line wraps.
function drawFailure(game, entry) {
  const lines = entry.failure.split('\n');
  const hunk = lines.findIndex(line => /^\s*@@ -\d/.test(line)), margin = lines[hunk]?.indexOf('@');
  const [, step = '', summary] = lines[0].match(/^(.+?:\d+(?=: ))?(.*)/);
  return html('div', {class: 'failure'}, lines.map((line, i) => {
    if (i === 0) return html('div', {}, step && link(toStep(entry.focus ?? 0), step), withLinks(game, summary));
    if (hunk !== NONE && i >= hunk - 2) {
      const kind = {'-': 'removed', '+': 'added', '@': 'hunk'}[line[margin]] ?? '';
      return html('div', {class: `diff ${kind}`}, line.slice(margin) || ' ');
    }
    const node = html('div', {}, withLinks(game, line.trimStart() || ' '));
    node.style.paddingLeft = `${Math.min(line.length - line.trimStart().length, 12)}ch`;
    return node;
  }));
}

function aboutRoom(game, i, entry) {
  const room = game.rooms[i];
  const way = (exit, preposition, other) => [
    html('kbd', {}, exit.direction || 'a turn passing'), preposition, link(toRoom(game, other), game.rooms[other].title),
    exit.opened && html('span', {class: 'note'}, ' (opened in play)'),
  ];
  const waysIn = game.rooms.flatMap((other, from) =>
    other.exits.filter(exit => exit.to === i && from !== i).map(exit => way(exit, ' from ', from)));
  const here = entriesOf(game).filter(other => other.room === i);
  const tone = {yes: 'quiet', no: document.body.matches('.run') ? 'unsure' : 'bad', unknown: 'unsure'}[room.reached];
  return drawAbout(tone,
    entry && html('p', {class: 'back'}, link({room: undefined, game: undefined}, `← ${entry.title}`)),
    drawKind(reachWords(game, room), `room ${room.id} `, rowAt(game, room) && sourceLink(game, room, 'in the source')),
    html('h2', {}, room.title),
    titledList('Ways out', room.exits.map(exit => way(exit, ' to ', exit.to))),
    titledList('Ways in', waysIn),
    room.approaches?.map(section => drawSection(game, section)),
    titledList('What happens here', here.map(other => [`${other.label}: `, link(toEntry(other), other.title)])),
    titledList('Description', room.description ? [room.description] : []),
    titledList('What players will try', room.advice?.map(withQuotesInBold)));
}
