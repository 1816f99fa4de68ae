// Keeps what is under the pointer in its place. The layout does the rest: it puts controls before
// answers, and gives each message a room of a fixed size.

import { find } from "../core/dom.js";

/** When content shrinks below what is scrolled to, a browser scrolls back. So it keeps that much height. */
function holdScroll(source, scroller, content) {
  source.addEventListener("scroll", () => {
    const { scrollTop, scrollHeight } = scroller;
    content.style.minHeight = `${scrollTop > 0 ? Math.min(scrollTop + innerHeight, scrollHeight) : 0}px`;
  });
}

holdScroll(document, document.scrollingElement, document.body);
holdScroll(find("aside"), find("aside"), find("aside > div"));

// Some answers have controls of their own. The panel in use stays put while those above it change.
/** @type {?{ node: HTMLElement, top: number }} */ let anchor = null;
const pageTop = (/** @type {Element} */ node) => node.getBoundingClientRect().top + scrollY;

function useAnchor({ target }) {
  const node = target.closest?.(".figures .panel");
  if (node !== anchor?.node) anchor = node && { node, top: pageTop(node) };
}

for (const use of ["pointerdown", "focusin", "resize"]) addEventListener(use, useAnchor);
new MutationObserver(() => {
  if (!anchor?.node.offsetParent) return;
  const top = pageTop(anchor.node);
  scrollBy(0, top - anchor.top);
  anchor.top = top;
}).observe(find("main"), { subtree: true, childList: true, attributeFilter: ["hidden"] });

// If a click removes or moves its own control, the second half of a double click is not meant for what is there now.
/** @type {?{ target: ?EventTarget, place: string }} */ let pressed = null;
let isStray = false;
const placeOf = (node) => JSON.stringify(node.getBoundingClientRect());

addEventListener("mousedown", ({ target, detail }) => {
  isStray = detail > 1 && pressed !== null && placeOf(pressed.target) !== pressed.place;
  pressed = { target, place: placeOf(target) };
}, true);
for (const type of /** @type {const} */ (["mousedown", "click"])) {
  addEventListener(type, (event) => {
    if (!isStray || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
}
