// Every element is built here, and strings only ever become text nodes, so nothing that a game says can be markup.

export const byId = id => document.getElementById(id);

// An attribute whose value is a function listens to the event of that name. Empty children are left out.
export function fill(node, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

export const html = (tag, ...contents) => fill(document.createElement(tag), ...contents);
export const svg = (tag, ...contents) => fill(document.createElementNS('http://www.w3.org/2000/svg', tag), ...contents);
export const button = (attributes, ...children) => html('button', {type: 'button', ...attributes}, children);
export const note = (...children) => html('p', {class: 'note'}, children);
export const label = (tone, words) => html('span', {class: `label ${tone}`}, words);

export function refill(node, ...children) {
  node.replaceChildren();
  return fill(node, {}, children);
}

// reveal scrolls a box, and not the page, until it shows one of its children.
export function reveal(box, child, margin) {
  const outer = box.getBoundingClientRect(), inner = child.getBoundingClientRect();
  if (inner.top < outer.top + margin || inner.bottom > outer.bottom) box.scrollTop += inner.top - outer.top - margin;
}

export const withQuotesInBold = sentence =>
  sentence.split(/("[^"]*")/).map((piece, i) => i % 2 ? html('b', {}, piece) : piece);

export const counted = (n, noun) => `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;

export const hasModifier = event => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

const CONTROLS = 'a, button, summary';

// setTabStop makes one control the only one in a box that Tab stops at.
export function setTabStop(box, stop) {
  for (const control of box.querySelectorAll(CONTROLS)) control.tabIndex = control === stop ? 0 : -1;
}

// oneTabStop lets Tab pass a box in one step, and the arrow keys move between its controls (a roving tabindex).
export function oneTabStop(box, onMove) {
  setTabStop(box, box.querySelector(CONTROLS));
  box.addEventListener('focusin', event => event.target.matches(CONTROLS) && setTabStop(box, event.target));
  box.addEventListener('keydown', event => {
    const controls = [...box.querySelectorAll(CONTROLS)].filter(control => control.checkVisibility());
    const at = controls.indexOf(event.target);
    const to = {ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: controls.length - 1}[event.key];
    if (to === undefined || hasModifier(event)) return;
    event.preventDefault();
    if (!controls[to]) return;
    controls[to].focus({preventScroll: true});
    controls[to].scrollIntoView({block: 'nearest'});
    onMove?.(controls[to]);
  });
  return box;
}
