// The titles of rooms on the map.

import {svg} from './dom.js';

const TITLE_WIDTH = 88, LINE_HEIGHT = 13;

const ruler = document.createElement('canvas').getContext('2d');
ruler.font = '12px system-ui, sans-serif';
const widthOf = words => ruler.measureText(words).width;

// wrapTitle breaks a room's title into the three lines that its box holds.
export function wrapTitle(title) {
  const lines = [];
  for (const word of title.slice(0, 100).split(' ')) {
    if (lines.length && widthOf(`${lines.at(-1)} ${word}`) <= TITLE_WIDTH) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  if (lines.length > 3) lines.splice(2, Infinity, lines[2] + '…');
  return lines.map(line => [...line].length > 18 ? [...line].slice(0, 16).join('') + '…' : line);
}

// drawTitle centres lines on the origin, and squeezes a long word to fit the box.
export const drawTitle = lines => lines.map((line, i) => svg('text', {
  y: (i - (lines.length - 1) / 2) * LINE_HEIGHT + 4,
  ...widthOf(line) > TITLE_WIDTH && {textLength: TITLE_WIDTH, lengthAdjust: 'spacingAndGlyphs'},
}, line));

// drawOverviewTitles writes titles at full size on a map that is too small for them.
// Each title is {x, y, lines, kind}. One that would cover an earlier one is left out.
export function drawOverviewTitles(titles, scale) {
  const placed = [];
  for (const title of titles) {
    const width = (Math.min(Math.max(...title.lines.map(widthOf)), TITLE_WIDTH) + 8) / scale;
    const height = (title.lines.length * LINE_HEIGHT + 4) / scale;
    const covers = other =>
      Math.abs(other.x - title.x) < (other.width + width) / 2 &&
      Math.abs(other.y - title.y) < (other.height + height) / 2;
    if (!placed.some(covers)) placed.push({...title, width, height});
  }
  return placed.map(({x, y, lines, kind}) =>
    svg('g', {class: kind, transform: `translate(${x} ${y}) scale(${1 / scale})`}, drawTitle(lines)));
}
