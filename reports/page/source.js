// A game's source, with what play reached. A row is a line, or in a file without lines a rule, message or room.

const ROWS_AT_ONCE = 1000;

const MISSED = {
  no: {rule: 'never fired', message: 'never printed', room: 'never entered'},
  unknown: {rule: 'not seen to fire', message: 'not seen printed', room: 'not seen'},
};

const sourceFiles = data.games.flatMap(game => game.files.map((file, index) => ({game, file, index})));

function rowsOf(game, index) {
  const file = game.files[index];
  if (!file.rows) {
    file.rows = file.lines.map((text, i) => ({line: i + 1, text, parts: []}));
    for (const part of game.parts) {
      if (part.file !== index || part.kind === 'builtin') continue;
      if (file.rows[part.line - 1]) file.rows[part.line - 1].parts.push(part);
      else file.rows.push({offset: part.offset, text: '', parts: [part]});
    }
  }
  return file.rows;
}

const isAt = (row, spot) => spot.line ? row.line === spot.line : spot.offset > 0 && row.offset === spot.offset;
const rowAt = (game, spot) => spot.file === NONE ? undefined : rowsOf(game, spot.file).find(row => isAt(row, spot));

// spelling returns a row's rules in words, or else its other parts, where the line itself does not show them.
function spelling(row) {
  const folded = words => words.replace(/\s+/g, ' ').trim();
  const rules = row.parts.filter(part => part.kind === 'rule');
  return (rules.length ? rules : row.parts).filter(part => part.words && !folded(row.text).includes(folded(part.words).slice(0, part.kind === 'rule' ? undefined : 20)))
    .map(part => html('code', {class: 'spelled'}, part.words));
}

function sourceLink(game, spot, words) {
  if (!rowAt(game, spot)) return words;
  const place = game.files[spot.file].name + (spot.line ? `:${spot.line}` : `: byte ${spot.offset}`);
  return button({class: 'link-like', title: `Show ${place} in the source`, click: event => { event.stopPropagation(); jumpTo(game, spot); }}, words ?? place);
}

// drawExcerpt shows the line that an entry is about, as written and in words.
function drawExcerpt(game, spot) {
  const row = rowAt(game, spot);
  return row && html('div', {class: 'excerpt'}, sourceLink(game, spot, String(row.line ?? 'source')), html('div', {}, html('code', {}, row.text), spelling(row)));
}

function drawRow(row, chosen) {
  const worst = ['no', 'unknown', 'yes'].map(reached => row.parts.find(part => part.reached === reached)).find(Boolean);
  const state = worst && (MISSED[worst.reached]?.[worst.kind] ?? (worst.turns ? counted(worst.turns, 'turn') : '✓'));
  return html('div', {class: `row${worst ? ` reached-${worst.reached}` : ''}`, 'aria-current': row === chosen ? 'location' : undefined},
    html('span', {class: 'number'}, String(row.line ?? '')), html('div', {}, html('code', {}, row.text), spelling(row)), html('span', {class: 'state'}, state));
}

const FILTERS = {
  missed: row => row.parts.some(part => part.reached !== 'yes'),
  rules: row => row.parts.some(part => part.kind === 'rule'),
  all: () => true,
};

function showSource(chosen) {
  const box = byId('source'), {game, index} = sourceFiles[byId('file').value];
  const rows = rowsOf(game, index).filter(FILTERS[byId('shown').value]);
  const draw = from => rows.slice(Math.max(from, 0), from + ROWS_AT_ONCE).map(row => drawRow(row, chosen));
  // more is a button that gives way to the next rows in one direction, and to another like it.
  const more = (from, by) => from < rows.length && from + ROWS_AT_ONCE > 0 && button({class: 'more', click: event => {
    const added = by > 0 ? [...draw(from), more(from + by, by)] : [more(from + by, by), ...draw(from)];
    event.target.replaceWith(...added.filter(Boolean));
    box.focus({preventScroll: true});
  }}, by > 0 ? 'Show later lines' : 'Show earlier lines');
  const from = Math.max(0, rows.indexOf(chosen) - ROWS_AT_ONCE / 2);
  refill(box, more(from - ROWS_AT_ONCE, -ROWS_AT_ONCE), draw(from), more(from + ROWS_AT_ONCE, ROWS_AT_ONCE),
    !rows.length && html('p', {class: 'note'}, 'There are no such lines in this file.'));
  box.scrollTop = 0;
}

function jumpTo(game, spot) {
  byId('file').value = sourceFiles.findIndex(source => source.game === game && source.index === spot.file);
  byId('shown').value = 'all';
  showSource(rowAt(game, spot));
  byId('coverage').scrollIntoView();
  reveal(byId('source'), byId('source').querySelector('[aria-current]'), 120);
  byId('source').focus({preventScroll: true});
}

function startSource() {
  byId('coverage').hidden = !sourceFiles.length;
  if (!sourceFiles.length) return;
  const name = ({game, file}) => data.games.length > 1 && !game.name.endsWith(file.name) ? `${game.name}: ${file.name}` : data.games.length > 1 ? game.name : file.name;
  refill(byId('file'), sourceFiles.map((source, i) => html('option', {value: i}, name(source))));
  const firstWith = filter => sourceFiles.findIndex(({game, index}) => rowsOf(game, index).some(FILTERS[filter]));
  byId('shown').value = ['missed', 'rules'].find(filter => firstWith(filter) !== NONE) ?? 'all';
  byId('file').value = Math.max(firstWith(byId('shown').value), 0);
  for (const id of ['file', 'shown']) byId(id).addEventListener('change', () => showSource());
  showSource();
}
