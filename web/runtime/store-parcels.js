/** A large set's examples are handled a parcel at a time, so that the page stays responsive in between. */

export const PARCEL = 100;

/**
 * @template Item
 * @param {Item[]} items
 */
export function* parcelsOf(items) {
  for (let start = 0; start < items.length; start += PARCEL) yield items.slice(start, start + PARCEL);
}

/**
 * As `parcelsOf`, with a turn for other tasks after each.
 * @template Item
 * @param {Item[]} items
 */
export async function* pacedParcelsOf(items) {
  // Unlike a timer, a message is not held back in a hidden tab.
  const { port1, port2 } = new MessageChannel();
  for (const parcel of parcelsOf(items)) {
    yield parcel;
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
  }
  port1.close();
}
