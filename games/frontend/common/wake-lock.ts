/** Keeps the screen on. Browsers allow that only over HTTPS, and only while the page is in sight. */

let wanted = false;
let request: Promise<WakeLockSentinel | void> | undefined;
let lock: WakeLockSentinel | void;

function renew() {
  request?.then((held) => held?.release());
  // A phone that is saving power refuses, and then sleeps as usual.
  const asks = wanted && !document.hidden;
  request = asks ? navigator.wakeLock?.request("screen").catch(() => {}) : undefined;
  lock = undefined;
  request?.then((held) => lock = held);
}

document.addEventListener("visibilitychange", renew);
// Safari grants it only just after a gesture.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => wanted && (!lock || lock.released) && renew(), { capture: true });
}

export function keepAwake(awake: boolean) {
  if (awake === wanted) return;
  wanted = awake;
  renew();
}
