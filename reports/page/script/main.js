// Draws the page from the state, and joins the controls that belong to no one panel.

import {drawChart} from './chart.js';
import {copyButton} from './copy.js';
import {data, NONE} from './data.js';
import {drawDetail} from './detail.js';
import {byId, hasModifier, html, refill, withQuotesInBold} from './dom.js';
import {drawList} from './list.js';
import {drawSource} from './source.js';
import {address, adjust, current, follow, followAddress, go, toGame} from './state.js';
import {startTheme} from './theme.js';
import {stepBy} from './transcript.js';
import {withLinks} from './words.js';

const tabs = [...document.querySelectorAll('[data-view]')];
const isStacked = () => matchMedia('(max-width: 1000px)').matches;

function draw(now, asked) {
  const focused = [];
  for (let node = document.activeElement; node; node = node.parentElement) focused.push(node);

  const view = tabs.some(tab => tab.dataset.view === now.view) ? now.view : 'map';
  for (const tab of tabs) {
    tab.setAttribute('aria-pressed', tab.dataset.view === view);
    byId(`${tab.dataset.view}-view`).hidden = tab.dataset.view !== view;
  }
  byId('panels').classList.toggle('wide', now.wide);
  byId('widen').setAttribute('aria-pressed', now.wide);
  byId('game').selectedIndex = data.games.indexOf(now.game);
  byId('back').hidden = !now.entry;
  drawList(now);
  drawDetail(now);
  if (view === 'map') drawChart(now);
  if (view === 'source') drawSource(now);

  // If what had the focus is gone, the nearest box round it takes over.
  if (document.activeElement !== focused[0] || !focused[0].checkVisibility()) {
    focused.find(node => node.hasAttribute('tabindex') && node.checkVisibility())?.focus({preventScroll: true});
  }
  if (asked && isStacked()) scrollToPanel(asked);
}

// On a narrow screen the panels are stacked, and what the reader asked for would be out of sight.
function scrollToPanel(asked) {
  const panel = asked.view === 'source' && asked.file ? byId('side') : 'room' in asked ? byId('detail') : undefined;
  panel?.scrollIntoView();
  if (!panel?.contains(document.activeElement)) panel?.focus({preventScroll: true});
}

function pressKey(event) {
  if (event.defaultPrevented || hasModifier(event) || event.target.closest('input, select, dialog, #side')) return;
  const ends = event.target.closest('#detail') && {Home: -Infinity, End: Infinity};
  const by = {ArrowLeft: -1, ArrowRight: 1, ...ends}[event.key];
  if (!by || current().room !== NONE) return;
  stepBy(by);
  event.preventDefault();
}

for (const tab of tabs) {
  tab.addEventListener('click', () => go({view: tab.dataset.view === 'map' ? undefined : tab.dataset.view}));
}
byId('widen').addEventListener('click', () => go({wide: current().wide ? undefined : 1}));
byId('back').addEventListener('click', follow({room: undefined, view: undefined}));
byId('theme').before(copyButton({id: 'copy-link'}, 'Copy link', () => new URL(address(), location.href).href));
document.addEventListener('keydown', pressKey);

refill(byId('game'), data.games.map(game => html('option', {}, game.name))).hidden = data.games.length < 2;
byId('game').addEventListener('change', () => adjust(toGame(data.games[byId('game').selectedIndex])));
if (data.games.length === 1) byId('game-name').textContent = data.games[0].name.split(/[\\/]/).findLast(Boolean);

startTheme();
followAddress(draw);
for (const advice of document.querySelectorAll('#advice-view dd')) refill(advice, withQuotesInBold(advice.textContent));
if (data.games.length === 1) {
  const sentences = document.querySelectorAll('header li, header .gap');
  for (const node of sentences) refill(node, withLinks(data.games[0], node.textContent));
}
