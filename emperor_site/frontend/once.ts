/**
 * A double tap is one press, and a form that is on its way takes no second one. The server answers
 * a repeat like the first, so a page that someone has come back to says that its next press is new.
 */

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PIXELS = 24;

let firstTap: MouseEvent | null = null;
let isSecondTap = false;

/**
 * A second tap would undo the first, or land on whatever the first has opened or uncovered. Mark
 * a button that is meant to be tapped quickly, such as Undo, with `data-repeats`.
 */
const takesOneTap = (target: EventTarget | null) =>
  target instanceof Element &&
  (target.matches("dialog") || target.closest("button:not([data-repeats]), [data-one-tap]"));

function swallow(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

const repeatsFirstTap = ({ timeStamp, clientX, clientY }: MouseEvent) =>
  firstTap !== null && timeStamp - firstTap.timeStamp < DOUBLE_TAP_MS &&
  Math.hypot(clientX - firstTap.clientX, clientY - firstTap.clientY) < DOUBLE_TAP_PIXELS;

addEventListener("pointermove", (event) => {
  if (!repeatsFirstTap(event)) firstTap = null;
}, { capture: true });

addEventListener("pointerdown", (event) => {
  isSecondTap = repeatsFirstTap(event);
  if (isSecondTap) swallow(event);
}, { capture: true });

addEventListener("click", (event) => {
  if (!event.detail) return; // it came from a key
  if (isSecondTap) swallow(event);
  firstTap = isSecondTap || takesOneTap(event.target) ? event : null;
  isSecondTap = false;
}, { capture: true });

/** Someone who stops a page from loading gets no event, and must be able to press again. */
const BUSY_MS = 10000;

const [arrival] = (
  performance.getEntriesByType("navigation")
) as PerformanceNavigationTiming[];
let visit = arrival?.type === "back_forward" ? Math.random() : 0;
let pressed: HTMLElement | null = null;

function release() {
  pressed?.removeAttribute("aria-busy");
  pressed = null;
}

function comeBack() {
  visit = Math.random();
  release();
}

const isPosted = (target: EventTarget | null): target is HTMLFormElement =>
  target instanceof HTMLFormElement && target.method === "post";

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
  const { target, formData } = event as FormDataEvent;
  if (visit && isPosted(target)) formData.set("visit", String(visit));
}, { capture: true });

addEventListener("pageshow", ({ persisted }) => persisted && comeBack());
