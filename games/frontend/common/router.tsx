/** Going on to another page, from code that runs on every change. */

let isLeaving = false;

/**
 * Only the first call counts. Firefox would begin the load anew at each, and might never arrive.
 * @param path It takes this page's place in the history.
 * @param first What to finish before going.
 */
export async function leaveFor(path: string, first?: () => Promise<unknown>) {
  if (isLeaving) return;
  isLeaving = true;
  try {
    await first?.();
  } finally {
    location.replace(path);
  }
}
