// Light or dark. The browser keeps the choice. It is not in the address, so a link does not pass it on.

import {byId} from './dom.js';

const KEY = 'awstest-theme', root = document.documentElement;

// A browser may forbid storage. The choice then lasts until the page is closed.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export function startTheme() {
  root.dataset.theme = withStorage(storage => storage.getItem(KEY)) ?? '';
  byId('theme').addEventListener('click', () => {
    const dark = root.dataset.theme ? root.dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    root.dataset.theme = dark ? 'light' : 'dark';
    withStorage(storage => storage.setItem(KEY, root.dataset.theme));
  });
}
