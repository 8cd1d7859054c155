// Every element is built here, and strings only ever become text nodes, so nothing that a game says can be markup.

const data = JSON.parse(document.getElementById('data').textContent);
const NONE = -1;

const byId = id => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  for (const child of children.flat(2)) if (child) node.append(child);
  return node;
}

// An attribute whose value is a function listens to the event of that name. Empty children are left out.
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
const button = (attributes, ...children) => html('button', {type: 'button', ...attributes}, ...children);

function refill(node, ...children) {
  node.replaceChildren();
  return fill(node, {}, children);
}

// reveal scrolls a box, and not the page, until it shows one of its children.
function reveal(box, child, margin) {
  const outer = box.getBoundingClientRect(), inner = child.getBoundingClientRect();
  if (inner.top < outer.top + margin || inner.bottom > outer.bottom) box.scrollTop += inner.top - outer.top - margin;
}

const withQuotesInBold = sentence => sentence.split(/("[^"]*")/).map((piece, i) => i % 2 ? html('b', {}, piece) : piece);

const counted = (n, noun) => `${n} ${noun}${n === 1 ? '' : 's'}`;
