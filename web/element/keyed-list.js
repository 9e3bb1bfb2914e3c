/** Keeps an element's children in step with a list, at a cost that follows the change and not the length. */

/**
 * What stands for one item.
 * @template Item
 * @typedef {{element: Element, update?: (item: Item) => void}} Part
 */

/**
 * A function that shows a list of items. An item whose key was shown before keeps its element, and so its focus.
 * @template Item
 * @param {Element} parent holds nothing else
 * @param {object} recipe
 * @param {(item: Item) => Part<Item>} recipe.make
 * @param {(item: Item) => unknown} [recipe.keyOf] by default, an item is its own key
 * @param {number} [recipe.perFrame] further new items wait for later frames, so that the page never stalls
 * @returns {(items: Item[]) => void}
 */
export function keyedList(parent, { make, keyOf = (item) => item, perFrame = Infinity }) {
  /** @type {Map<unknown, Part<Item>>} */
  const parts = new Map();
  let frame = 0;

  /** @param {Map<unknown, Item>} wanted */
  function fill(wanted) {
    let allowance = perFrame;
    let next = parent.firstElementChild;
    for (const [key, item] of wanted) {
      if (!parts.has(key) && allowance-- > 0) parts.set(key, make(item));
      const part = parts.get(key);
      if (!part) continue;
      part.update?.(item);
      if (part.element === next) next = next.nextElementSibling;
      else parent.insertBefore(part.element, next);
    }
    if (allowance < 0) frame = requestAnimationFrame(() => fill(wanted));
  }

  return (items) => {
    cancelAnimationFrame(frame);
    const wanted = new Map(items.map((item) => [keyOf(item), item]));
    for (const [key, { element }] of parts) {
      if (wanted.has(key)) continue;
      element.remove();
      parts.delete(key);
    }
    fill(wanted);
  };
}
