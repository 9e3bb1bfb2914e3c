/** Turns pointer events into one stroke at a time, and tells a resting palm from a finger. */

/** @typedef {import("../inkdigit.js").Point} Point */

/**
 * A mouse, pen or finger on the surface.
 * @typedef {object} Contact
 * @property {PointerEvent} down
 * @property {PointerEvent} last
 * @property {Node} target what it landed on
 * @property {Point[]} points
 * @property {number} travel furthest distance from where it landed, in CSS pixels
 * @property {number} breadth widest extent of a touch, in CSS pixels
 */

/**
 * @typedef {object} Listener
 * @property {() => boolean} accepts whether a new contact may draw
 * @property {(event: PointerEvent) => Point} locate
 * @property {(contact: Contact | null) => void} preview the stroke under way, if any
 * @property {(contact: Contact, isTap: boolean) => void} finish
 */

const TAP_TRAVEL = 5;
/** A broad touch rolls by this share of its breadth without meaning to move. */
const ROLL = 0.1;
/** In CSS pixels, as iOS reports them: a flat finger is up to 130 broad, and a hand over 230. */
const PALM_BREADTH = 180;
const PEN_NEARBY_MS = 800;
const MAIN_BUTTON = 0;
const ERASER_BUTTON = 5;

/** Shared by all pads: the hand that writes in one cell rests on another. */
let penSeenAt = -Infinity;

/** A cleared pad is a fresh start, for a finger as much as for the pen. */
export function forgetPen() {
  penSeenAt = -Infinity;
}

/** @param {Contact} contact */
export function isPenEraser(contact) {
  return contact.down.button === ERASER_BUTTON;
}

/**
 * @param {HTMLElement} surface
 * @param {Listener} listener
 */
export function trackPointers(surface, listener) {
  /** @type {Map<number, Contact>} */
  const contacts = new Map();

  /** The contact that draws: the one that moves, or else the latest to land. */
  const writer = () => {
    const candidates = [...contacts.values()].filter((contact) => !isPalm(contact));
    return candidates.find(hasMoved) ?? candidates.at(-1) ?? null;
  };

  surface.addEventListener("pointerdown", (event) => {
    notePen(event);
    if (!listener.accepts() || (event.button !== MAIN_BUTTON && event.button !== ERASER_BUTTON)) return;
    const current = writer();
    if (event.pointerType !== "touch") contacts.clear();
    else if (event.timeStamp - penSeenAt < PEN_NEARBY_MS) return;
    else if (current && (hasMoved(current) || current.down.pointerType !== "touch")) return;

    const target = /** @type {Node} */ (event.target);
    const contact = { down: event, last: event, target, points: [], travel: 0, breadth: 0 };
    contacts.set(event.pointerId, contact);
    extend(contact, event, listener);
    // Only a real pointer can be captured.
    if (event.isTrusted) surface.setPointerCapture(event.pointerId);
    listener.preview(writer());
  });

  surface.addEventListener("pointermove", (event) => {
    notePen(event);
    const contact = contacts.get(event.pointerId);
    if (!contact) return;
    const coalesced = event.getCoalescedEvents?.() ?? [];
    for (const sample of coalesced.length ? coalesced : [event]) extend(contact, sample, listener);
    if (hasMoved(contact) && writer() === contact) {
      // Whatever else lies on the surface while this one writes is the hand.
      for (const id of contacts.keys()) if (id !== event.pointerId) contacts.delete(id);
    }
    listener.preview(writer());
  });

  /** @param {PointerEvent} event */
  const release = (event) => {
    notePen(event);
    const contact = contacts.get(event.pointerId);
    if (!contact) return;
    const isTouch = event.pointerType === "touch";
    // The system cancels a touch that it takes for a palm or a gesture of its own.
    const hasWritten = writer() === contact && (!isTouch || event.type === "pointerup");
    contacts.delete(event.pointerId);
    if (hasWritten) {
      // What lay there all along is the hand.
      contacts.clear();
      listener.finish(contact, !hasMoved(contact));
    }
    listener.preview(writer());
  };
  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
    surface.addEventListener(type, release);
  }

  // `touch-action` stops scrolling, but not Safari's magnifier nor the click that follows a tap.
  const keepTouch = (/** @type {Event} */ event) => {
    if (listener.accepts() && event.cancelable) event.preventDefault();
  };
  surface.addEventListener("touchstart", keepTouch, { passive: false });
  surface.addEventListener("contextmenu", (event) => contacts.size && event.preventDefault());
}

/**
 * @param {Contact} contact
 * @param {PointerEvent} event
 * @param {Listener} listener
 */
function extend(contact, event, listener) {
  const { clientX, clientY } = contact.down;
  contact.travel = Math.max(contact.travel, Math.hypot(event.clientX - clientX, event.clientY - clientY));
  if (event.pointerType === "touch") contact.breadth = Math.max(contact.breadth, event.width, event.height);
  contact.last = event;
  const point = listener.locate(event);
  if (`${point}` !== `${contact.points.at(-1)}`) contact.points.push(point);
}

/** @param {PointerEvent} event */
function notePen(event) {
  if (event.pointerType === "pen") penSeenAt = event.timeStamp;
}

/** @param {Contact} contact */
function hasMoved({ travel, breadth }) {
  return travel > Math.max(TAP_TRAVEL, ROLL * breadth);
}

/** @param {Contact} contact */
function isPalm({ breadth }) {
  return breadth >= PALM_BREADTH;
}
