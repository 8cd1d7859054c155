// Sentences, lists and lines of source, with links to the places that they name.

import {copyButton} from './copy.js';
import {NONE, rowAt} from './data.js';
import {html} from './dom.js';
import {link, toLine} from './state.js';

export const sourceLink = (game, place, words) => rowAt(game, place) ? link(toLine(game, place), words) : words;

const escaped = name => name.replace(/\W/g, '\\$&');

// withLinks links `a.aws:12`, `a.gme: byte 40`, and `at line 12`, which is in the file last named.
export function withLinks(game, sentence) {
  if (!game?.files.length) return sentence;
  const names = game.files.map(file => escaped(file.name)).join('|');
  const places = new RegExp(`(?<![\\w/.-])(${names}):(?:(\\d+)| byte (\\d+))|(?<=\\bat )line (\\d+)`, 'g');
  const pieces = [];
  let file = game.files.length === 1 ? 0 : NONE, done = 0;
  for (const match of sentence.matchAll(places)) {
    const [words, name, line, offset, bareLine] = match;
    if (name) file = game.files.findIndex(other => other.name === name);
    const place = {file, line: Number(line ?? bareLine), offset: Number(offset)};
    pieces.push(sentence.slice(done, match.index), sourceLink(game, place, words));
    done = match.index + words.length;
  }
  return [pieces, sentence.slice(done)];
}

export const titledList = (title, items) => items?.length > 0 &&
  html('section', {}, html('h3', {}, title), html('ul', {}, items.map(item => html('li', {}, item))));

export function drawSection(game, {title, items = [], commands = []}) {
  // Each word is a box, so that a line never breaks after the dashes of a flag.
  const drawWords = line => html('code', {}, line.split(/(?<= )/).map(word => html('span', {}, word)));
  const drawCommand = ({purpose, line}) =>
    [withLinks(game, purpose), html('div', {class: 'shell'}, drawWords(line), copyButton({}, 'Copy', () => line))];
  return titledList(title, [...items.map(item => withLinks(game, item)), ...commands.map(drawCommand)]);
}

const folded = words => words.replace(/\s+/g, ' ').trim();

// drawCode shows a row as written, then its rules in words, or else its other parts, where those say more.
export function drawCode(row) {
  const rules = row.parts.filter(part => part.kind === 'rule');
  const isShown = part => folded(row.text).includes(folded(part.words).slice(0, part.kind === 'rule' ? undefined : 20));
  const spelled = (rules.length ? rules : row.parts).filter(part => !isShown(part));
  return html('div', {}, html('code', {}, row.text), spelled.map(part => html('code', {class: 'spelled'}, part.words)));
}
