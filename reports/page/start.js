// What the reader has chosen, and the controls that change it.

const entryButtons = [...document.querySelectorAll('.entry')]; // in the order of data.entries
const maps = new Map();
let shownGame = NONE, view = null;

const entriesOf = game => data.entries.filter(entry => entry.game === game);
const shownMap = () => maps.get(shownGame);

function showMap(game) {
  shownGame = game;
  if (!data.games[game]?.rooms.length) {
    refill(byId('chart'), html('p', {class: 'note'}, 'There are no rooms to show.'));
    refill(byId('legend'));
    return undefined;
  }
  if (!maps.has(game)) maps.set(game, new RoomMap(data.games[game], entriesOf(game), chooseRoom));
  shownMap().attach();
  return shownMap();
}

function markChosen(entry) {
  document.querySelector('.entry[aria-current]')?.removeAttribute('aria-current');
  const node = entryButtons[data.entries.indexOf(entry)];
  if (!node) return;
  node.setAttribute('aria-current', 'true');
  node.parentNode.open = true;
  reveal(byId('entries'), node, 40);
}

function showEntry(entry) {
  markChosen(entry);
  view = new EntryView(entry, showMap(entry.game));
}

// chooseEntry also puts the entry in the address, so that a link can lead to it.
function chooseEntry(entry) {
  showEntry(entry);
  history.replaceState(null, '', '#' + entry.anchor);
}

function chooseRoom(room) {
  const fromPanel = byId('detail').contains(document.activeElement);
  markChosen(null);
  view = null;
  showRoom(data.games[shownGame], room, shownMap(), entriesOf(shownGame));
  if (fromPanel) byId('detail').querySelector('h2').focus({preventScroll: true});
}

const addressedEntry = () => data.entries.find(entry => '#' + entry.anchor === location.hash);

function pressKey(event) {
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.target.closest('input, select, #coverage, #advice')) return;
  const across = {ArrowLeft: -1, ArrowRight: 1}[event.key], down = {ArrowUp: -1, ArrowDown: 1}[event.key];
  const toEnd = {Home: -Infinity, End: Infinity}[event.key];
  if (across && view) view.step(across);
  else if (toEnd && view && event.target.closest('#detail')) view.step(toEnd);
  else if (down && event.target.matches('.entry')) moveInList(entryButtons.indexOf(event.target) + down);
  else return;
  event.preventDefault();
}

function moveInList(i) {
  if (!entryButtons[i]) return;
  chooseEntry(data.entries[i]);
  entryButtons[i].focus({preventScroll: true});
}

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  root.dataset.theme = dark ? 'light' : 'dark';
}

function startMapControls() {
  const zoomOn = (id, scale) => byId(id).addEventListener('click', () => shownMap()?.zoom(scale(shownMap())));
  byId('widen').addEventListener('click', () => {
    byId('widen').setAttribute('aria-pressed', byId('routes').classList.toggle('wide'));
    byId('routes').scrollIntoView({block: 'nearest'});
  });
  zoomOn('widen', map => Math.max(map.fittingScale(), READABLE_SCALE));
  zoomOn('zoom-in', map => map.scale * 1.25);
  zoomOn('zoom-out', map => map.scale / 1.25);
  zoomOn('zoom-fit', map => map.fittingScale());
  dragToScroll(byId('chart'));
}

function start() {
  entryButtons.forEach((node, i) => node.addEventListener('click', () => {
    chooseEntry(data.entries[i]);
    // On a narrow screen the panels are stacked, and what was chosen would be out of sight.
    if (byId('map').offsetTop > byId('entries').offsetTop) byId('map').scrollIntoView();
  }));
  byId('theme').addEventListener('click', switchTheme);
  document.addEventListener('keydown', pressKey);
  window.addEventListener('hashchange', () => addressedEntry() && showEntry(addressedEntry()));
  startMapControls();
  startSource();
  for (const advice of document.querySelectorAll('#advice dd')) refill(advice, withQuotesInBold(advice.textContent));
  if (data.entries.length) showEntry(addressedEntry() ?? data.entries[0]);
  else if (showMap(0)) chooseRoom(Math.max(data.games[0].first, 0));
}
