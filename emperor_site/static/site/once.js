/**
 * A form that is on its way takes no second press. The server answers a repeat like the first, so
 * a page that someone has come back to says that its next press is a new one.
 */

/** Someone who stops a page from loading gets no event, and must be able to press again. */
const BUSY_MS = 10000;

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
let visit = arrival?.type === "back_forward" ? Math.random() : 0;
/** @type {HTMLElement | null} */
let pressed = null;

function release() {
  pressed?.removeAttribute("aria-busy");
  pressed = null;
}

function comeBack() {
  visit = Math.random();
  release();
}

/** @type {(target: EventTarget | null) => target is HTMLFormElement} */
const isPosted = (target) => target instanceof HTMLFormElement && target.method === "post";

addEventListener("submit", (event) => {
  const { target, submitter, defaultPrevented } = event;
  if (defaultPrevented || !isPosted(target)) return;
  if (pressed) return event.preventDefault();
  pressed = submitter ?? target;
  pressed.setAttribute("aria-busy", "true");
  const opensTab = submitter?.getAttribute("formtarget") === "_blank";
  setTimeout(opensTab ? comeBack : release, opensTab ? BUSY_MS / 5 : BUSY_MS);
});

addEventListener("formdata", (event) => {
  const { target, formData } = /** @type {FormDataEvent} */ (event);
  if (visit && isPosted(target)) formData.set("visit", String(visit));
}, { capture: true });

addEventListener("pageshow", ({ persisted }) => persisted && comeBack());
