/** A tap often changes what lies under the finger, and the second half of a double tap would act on that. */

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_REACH = 30;

/**
 * Ignores a second tap at the same place.
 * @param {MouseEvent} click the first
 */
export function ignoreSecondTap(click) {
  const isFromKeyboard = click.detail === 0;
  if (isFromKeyboard) return;
  let isSecondTouch = false;
  const listening = new AbortController();
  const isNear = (/** @type {MouseEvent} */ event) =>
    Math.hypot(event.clientX - click.clientX, event.clientY - click.clientY) < DOUBLE_TAP_REACH;

  /** @param {PointerEvent} event */
  const onDown = (event) => {
    if (event.timeStamp - click.timeStamp > DOUBLE_TAP_MS || !isNear(event)) return listening.abort();
    // A mouse's clicks are counted for us; Safari counts no touches.
    isSecondTouch = event.pointerType !== "mouse";
    event.stopPropagation();
  };
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    if (event === click) return;
    if (!isSecondTouch && event.detail < 2) return listening.abort();
    isSecondTouch = false;
    event.preventDefault();
    event.stopPropagation();
  };
  const options = { signal: listening.signal, capture: true };
  addEventListener("pointerdown", onDown, options);
  addEventListener("click", onClick, options);
}
