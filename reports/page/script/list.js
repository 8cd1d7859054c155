// The list of findings, endings or scenarios, which the template has written.

import {data} from './data.js';
import {byId, oneTabStop, reveal, setTabStop} from './dom.js';
import {adjust, follow, toEntry} from './state.js';

const list = byId('entries');
const nodes = [...list.querySelectorAll('.entry')]; // in the order of data.entries
let shown;

nodes.forEach((node, i) => node.addEventListener('click', follow(toEntry(data.entries[i]))));
oneTabStop(list, node => nodes.includes(node) && adjust(toEntry(data.entries[nodes.indexOf(node)])));

// A closed group hides its entries, so its heading takes the stop.
for (const group of list.children) {
  group.addEventListener('toggle', () => {
    if (!group.open && group.querySelector('a[tabindex="0"]')) setTabStop(list, group.firstElementChild);
  });
}

export function drawList({entry}) {
  const node = nodes[data.entries.indexOf(entry)];
  if (node === shown) return;
  shown?.removeAttribute('aria-current');
  shown = node;
  if (!node) return;
  node.setAttribute('aria-current', 'true');
  node.parentNode.open = true;
  setTabStop(list, node);
  reveal(list, node, 40);
}
