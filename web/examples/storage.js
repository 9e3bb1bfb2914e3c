// Values kept on this device, beside the app's own settings. Without storage they last for the visit.
const PREFIX = `inkdigit:${new URL("..", location.href).pathname}:`;

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(key: string, value: unknown) => void} */
export function keep(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // The game goes on.
  }
}
