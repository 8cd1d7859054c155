// An entry's turns.

import {data, NONE} from './data.js';

// turnsOf gives each turn its number. In a shortened transcript the numbers have gaps.
export function turnsOf(entry) {
  entry.played ??= (entry.turns ?? []).map((turn, i) => ({...data.turns[turn], number: entry.numbers?.[i] ?? i}));
  return entry.played;
}

// indexOfStep returns where a numbered turn is among those that the page holds, or else the nearest before it.
export const indexOfStep = (entry, step) => turnsOf(entry).findLastIndex(turn => turn.number <= step);

// routeOf returns the moves between rooms, the rooms visited so far, and where the player is at a step.
export function routeOf(entry, step) {
  const turns = turnsOf(entry), at = indexOfStep(entry, step), moves = [], visited = new Set();
  let from = NONE;
  turns.forEach((turn, i) => {
    if (turn.number !== turns[i - 1]?.number + 1) from = NONE;
    const state = i < at ? 'taken' : i === at ? 'now' : 'ahead';
    for (const to of turn.rooms) {
      if (from !== NONE && to !== NONE && from !== to) moves.push({from, to, state});
      if (i <= at) visited.add(to);
      from = to;
    }
  });
  return {moves, visited, here: turns[at].rooms.at(-1)};
}
