// The small shapes of the map. A point is {x, y} in pixels, and a line is a list of points.

import {svg} from './dom.js';

export const UNIT = 12;
export const ROOM_WIDTH = 8 * UNIT;
export const ROOM_HEIGHT = 4 * UNIT;

export const PINS = {
  start: {sign: '▶\uFE0E', meaning: 'start'},
  win: {sign: '★', meaning: 'win'},
  ending: {sign: '†', meaning: 'ending'},
  more: {sign: '+', meaning: 'more ways in'},
  lost: {sign: '!', meaning: 'lost here'},
};
const SHORT_DIRECTIONS = new Map([['up', 'up'], ['down', 'dn'], ['in', 'in'], ['out', 'out']]);

export const inPixels = point => ({x: point.x * UNIT, y: point.y * UNIT});
export const along = (a, b, part) => ({x: a.x + (b.x - a.x) * part, y: a.y + (b.y - a.y) * part});
const toward = (a, b, pixels) => along(a, b, pixels / Math.hypot(b.x - a.x, b.y - a.y));
const pair = point => `${point.x.toFixed(1)} ${point.y.toFixed(1)}`;

export function drawLine(line) {
  const radius = 6;
  const corners = line.slice(1, -1).map((corner, i) =>
    `L${pair(toward(corner, line[i], radius))}Q${pair(corner)} ${pair(toward(corner, line[i + 2], radius))}`);
  return svg('path', {d: `M${pair(line[0])}${corners.join('')}L${pair(line.at(-1))}`});
}

// drawArrow points at the end of a line.
export function drawArrow(line) {
  const [before, tip] = line.slice(-2), angle = Math.atan2(before.y - tip.y, before.x - tip.x) * 180 / Math.PI;
  return svg('polygon', {points: '0 0 10 -4.5 10 4.5', transform: `translate(${pair(tip)}) rotate(${angle})`});
}

// drawDirection names, at the start of a line, a direction that the compass cannot show.
// The two ends of a level line have theirs on opposite sides, so that both fit on a short one.
export function drawDirection(direction, [door, next]) {
  if (!SHORT_DIRECTIONS.has(direction)) return null;
  const x = Math.sign(next.x - door.x), y = Math.sign(next.y - door.y);
  const at = !x ? {x: 6, y: 4 + 9 * y} : !y ? {x: 3 * x, y: 3 - 10 * x} : {x: 13 * x, y: 4 + 5 * y};
  return svg('text', {x: door.x + at.x, y: door.y + at.y, 'text-anchor': x < 0 ? 'end' : 'start'},
    SHORT_DIRECTIONS.get(direction));
}

export const drawPin = (pin, x, y) => svg('g', {class: `pin ${pin}`, transform: `translate(${x} ${y})`},
  svg('circle', {r: 8}), svg('text', {y: 3.7}, PINS[pin].sign));
