/** Going on to another page, from code that runs on every change. */

let isLeaving = false;

/**
 * Only the first call counts. Firefox would begin the load anew at each, and might never arrive.
 * @param {string} path It takes this page's place in the history.
 * @param {() => Promise<unknown>} [first] What to finish before going.
 */
export async function leaveFor(path, first) {
  if (isLeaving) return;
  isLeaving = true;
  try {
    await first?.();
  } finally {
    location.replace(path);
  }
}
