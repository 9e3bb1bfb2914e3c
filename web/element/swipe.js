/** Tells a finger that means to scroll the page from one that writes a 1. */

/** @typedef {import("./pointers.js").Contact} Contact */

/** In CSS pixels. */
const SHORTEST = 48;
const PAST_THE_EDGE = 40;
/** How far a swipe strays sideways, as a share of its length. */
const STRAYING = 0.4;

/**
 * Scrolls, if a contact was a swipe: straight up or down, and either well out of the pad, or over an answer in a
 * way that adds no 1 to it. A 1 is written downwards, in the pad that has the focus.
 * @param {Contact} contact
 * @param {HTMLElement} surface
 * @param {{guardsAnswer: boolean, hadFocus: boolean}} context
 * @returns {boolean} whether it was one
 */
export function scrollIfSwipe({ down, last, travel }, surface, { guardsAnswer, hadFocus }) {
  const fall = last.clientY - down.clientY;
  const isUpright = Math.abs(last.clientX - down.clientX) < STRAYING * Math.abs(fall);
  const isStraight = Math.abs(fall) > SHORTEST && isUpright && travel < 1.1 * Math.abs(fall);
  if (down.pointerType !== "touch" || !isStraight) return false;
  const { top, bottom } = surface.getBoundingClientRect();
  const hasLeft = last.clientY < top - PAST_THE_EDGE || last.clientY > bottom + PAST_THE_EDGE;
  const scroller = (hasLeft || (guardsAnswer && (fall < 0 || !hadFocus))) && scrollerOf(surface);
  if (scroller) scroller.scrollBy({ top: -fall, behavior: "smooth" });
  return Boolean(scroller);
}

/**
 * @param {Element} element
 * @returns {Element | undefined}
 */
function scrollerOf(element) {
  const parent = element.parentElement ?? /** @type {ShadowRoot} */ (element.getRootNode()).host;
  const scroller = parent ?? document.scrollingElement;
  const mayScroll = !parent || /auto|scroll/.test(getComputedStyle(parent).overflowY);
  if (mayScroll && scroller.scrollHeight > scroller.clientHeight) return scroller;
  return parent ? scrollerOf(parent) : undefined;
}
