/** Keeps the screen on. Browsers allow that only over HTTPS, and only while the page is in sight. */

let wanted = false;
/** @type {Promise<WakeLockSentinel | void> | undefined} */
let lock;

function renew() {
  lock?.then((held) => held?.release());
  // A phone that is saving power refuses, and then sleeps as usual.
  const asks = wanted && !document.hidden;
  lock = asks ? navigator.wakeLock?.request("screen").catch(() => {}) : undefined;
}

document.addEventListener("visibilitychange", renew);

/** @param {boolean} awake */
export function keepAwake(awake) {
  if (awake === wanted) return;
  wanted = awake;
  renew();
}
