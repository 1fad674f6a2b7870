/** Pointer events, from a mouse, a finger or a pen, told apart as taps and drags. */

/** @typedef {import("./layout.js").Point} Point */

/**
 * @typedef {object} GestureHandlers
 * @property {(at: Point, quick: boolean) => void} tap `quick` if it came soon after the last tap.
 * @property {(at: Point) => boolean} lift Whether there is something to drag. If not, the press
 *   ends as a tap.
 * @property {(at: Point) => void} drag
 * @property {() => void} drop
 * @property {() => void} cancel
 */

const DRAG_PIXELS = 7;
const DOUBLE_TAP_MS = 450;

/**
 * @param {HTMLElement} element
 * @param {GestureHandlers} handlers
 * @param {AbortSignal} signal
 */
export function watchGestures(element, handlers, signal) {
  /** @type {{id: number, start: Point, moved: boolean, dragging: boolean} | null} */
  let press = null;
  let lastTap = -Infinity;

  /** @param {PointerEvent} event */
  const locate = (event) => {
    const { left, top } = element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };

  element.addEventListener("pointerdown", (event) => {
    const onButton = event.target instanceof Element && event.target.closest("button");
    if (event.button !== 0 || onButton || (press && !event.isPrimary)) return;
    press = { id: event.pointerId, start: locate(event), moved: false, dragging: false };
    element.setPointerCapture(event.pointerId);
  }, { signal });

  element.addEventListener("pointermove", (event) => {
    if (press?.id !== event.pointerId) return;
    const at = locate(event);
    if (!press.moved && Math.hypot(at.x - press.start.x, at.y - press.start.y) > DRAG_PIXELS) {
      press.moved = true;
      press.dragging = handlers.lift(press.start);
    }
    if (press.dragging) handlers.drag(at);
  }, { signal });

  element.addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const { dragging, start } = press;
    press = null;
    if (dragging) return handlers.drop();
    handlers.tap(start, event.timeStamp - lastTap < DOUBLE_TAP_MS);
    lastTap = event.timeStamp;
  }, { signal });

  element.addEventListener("pointercancel", (event) => {
    if (press?.id !== event.pointerId) return;
    press = null;
    handlers.cancel();
  }, { signal });
}
