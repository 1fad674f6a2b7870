/**
 * Like `AbortSignal.timeout`, which Safari 15 lacks.
 * @param {number} milliseconds
 */
export function abortAfter(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}
