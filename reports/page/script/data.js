// What the report holds. Its shape is pageData, in html.go.

export const data = JSON.parse(document.getElementById('data').textContent);
export const NONE = -1;

export const entriesOf = game => data.entries.filter(entry => data.games[entry.game] === game);

export const reachWords = (game, room) =>
  ({yes: 'reached', no: game.missed, unknown: 'not seen; whether it can be reached is unknown'})[room.reached];

// rowsOf returns a file's lines, or in a file without lines its rules, messages and rooms, each with its parts.
export function rowsOf(game, index) {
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

// A place is {file, line} or {file, offset}.
export const isAt = (row, place) =>
  place.line ? row.line === place.line : place.offset > 0 && row.offset === place.offset;

export const rowAt = (game, place) =>
  game?.files[place.file] && rowsOf(game, place.file).find(row => isAt(row, place));
