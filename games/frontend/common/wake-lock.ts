import { useLayoutEffect } from "preact/hooks";

/** Keeps the screen on. Browsers allow that only over HTTPS, and only while the page is visible. */
export function useWakeLock(isWanted: boolean) {
  useLayoutEffect(() => {
    if (!isWanted) return;
    let request: Promise<WakeLockSentinel | void> | undefined;
    let lock: WakeLockSentinel | void;

    const release = () => request?.then((held) => held?.release());
    const renew = () => {
      release();
      lock = undefined;
      // A phone that is saving power refuses, and then sleeps as usual.
      request = document.hidden ? undefined : navigator.wakeLock?.request("screen").catch(() => {});
      request?.then((held) => lock = held);
    };

    const listeners = new AbortController();
    const { signal } = listeners;
    document.addEventListener("visibilitychange", renew, { signal });
    // Safari grants it only just after a gesture.
    for (const gesture of ["pointerup", "keydown"]) {
      addEventListener(gesture, () => (!lock || lock.released) && renew(), {
        capture: true,
        signal,
      });
    }
    renew();
    return () => {
      listeners.abort();
      release();
    };
  }, [isWanted]);
}
