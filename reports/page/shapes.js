// The small shapes of the map. A point is {x, y} in pixels, and a line is a list of points.

const inPixels = point => ({x: point.x * UNIT, y: point.y * UNIT});
const distance = (a, b) => Math.hypot(b.x - a.x, b.y - a.y);
const along = (a, b, part) => ({x: a.x + (b.x - a.x) * part, y: a.y + (b.y - a.y) * part});
const toward = (a, b, pixels) => along(a, b, pixels / distance(a, b));
const pair = point => `${point.x.toFixed(1)} ${point.y.toFixed(1)}`;

function roundedPath(line) {
  const radius = 6;
  const corners = line.slice(1, -1).map((corner, i) =>
    `L${pair(toward(corner, line[i], radius))}Q${pair(corner)} ${pair(toward(corner, line[i + 2], radius))}`);
  return `M${pair(line[0])}${corners.join('')}L${pair(line.at(-1))}`;
}

// drawArrow points at the start of a line.
function drawArrow([tip, next]) {
  const angle = Math.atan2(next.y - tip.y, next.x - tip.x) * 180 / Math.PI;
  return svg('polygon', {points: '0 0 10 -4.5 10 4.5', transform: `translate(${pair(tip)}) rotate(${angle})`});
}

// drawDirection names, at the start of a line, a direction that the compass cannot show.
function drawDirection(direction, [door, next]) {
  if (!Object.hasOwn(SHORT_DIRECTIONS, direction)) return null;
  const at = toward(door, next, 8), upright = door.x === next.x;
  return svg('text', {x: at.x + (upright ? 5 : 0), y: at.y + (upright ? 3 : -5), 'text-anchor': upright ? 'start' : 'middle'}, SHORT_DIRECTIONS[direction]);
}

function drawPin(pin, x, y) {
  return svg('g', {class: `pin ${pin}`, transform: `translate(${x} ${y})`}, svg('circle', {r: 8}), svg('text', {y: 3.7}, PINS[pin].sign));
}

const ruler = document.createElement('canvas').getContext('2d');
const TITLE_WIDTH = 88;

function titleWidth(words) {
  ruler.font = '12px system-ui, sans-serif';
  return ruler.measureText(words).width;
}

// wrapTitle breaks a room's title into the three lines that its box holds.
function wrapTitle(title) {
  const lines = [];
  for (const word of title.slice(0, 100).split(' ')) {
    if (lines.length && titleWidth(`${lines.at(-1)} ${word}`) <= TITLE_WIDTH) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  if (lines.length > 3) lines.splice(2, Infinity, lines[2] + '…');
  return lines.map(line => [...line].length > 18 ? [...line].slice(0, 16).join('') + '…' : line);
}

// squeeze returns the attributes that keep a long word inside its box.
const squeeze = line => titleWidth(line) > TITLE_WIDTH ? {textLength: TITLE_WIDTH, lengthAdjust: 'spacingAndGlyphs'} : {};
