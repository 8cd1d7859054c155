// Copying to the clipboard.

import {button, byId} from './dom.js';

// copyButton copies what a function returns. Where the browser forbids that, it shows the text, selected.
export function copyButton(attributes, words, text) {
  const node = button({...attributes, click: async () => {
    try {
      await navigator.clipboard.writeText(text());
      node.textContent = 'Copied';
      setTimeout(() => node.textContent = words, 1500);
    } catch {
      const field = byId('copying').querySelector('textarea');
      field.value = text();
      byId('copying').showModal();
      field.select();
    }
  }}, words);
  return node;
}

// withInput returns a shell command that gives lines to awstest play, which takes a single slash for itself.
export function withInput(command, lines) {
  let end = 'END';
  while (lines.includes(end)) end += '_';
  return [`${command} <<'${end}'`, ...lines.map(line => line.replace(/^\//, '//')), end, ''].join('\n');
}
