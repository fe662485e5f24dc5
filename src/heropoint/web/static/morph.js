// Brings an element up to date in place, so that drafts, focus and scroll positions survive.

// These belong to the person at the page, and not to the server.
const THEIRS = new Set(["open", "hidden", "aria-busy", "data-current", "data-new"]);

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function morph(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!THEIRS.has(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (!THEIRS.has(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }

  const idOf = (node) => node.getAttribute?.("id") ?? "";
  const unused = new Set(old.childNodes);
  const pairs = [...fresh.childNodes].map((node) => {
    // Text is never matched, since a match out of order would make an element move.
    for (const match of node.nodeType === Node.ELEMENT_NODE ? unused : []) {
      if (match.nodeName === node.nodeName && idOf(match) === idOf(node)) {
        unused.delete(match);
        return [match, node];
      }
    }
    return [node, node];
  });
  // Remove first, so that what stays need not move, which would cost it the focus.
  for (const node of unused) node.remove();

  let place = old.firstChild;
  for (const [match, node] of pairs) {
    if (match === place) place = place.nextSibling;
    else old.insertBefore(match, place);
    if (match !== node && !match.hasAttribute("data-keep") && !match.isEqualNode(node)) morph(match, node);
  }
}
