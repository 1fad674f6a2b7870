/** Like `AbortSignal.timeout`, which Safari 15 lacks. */
export function abortAfter(milliseconds: number) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}

export const pause = (milliseconds: number) =>
  new Promise((resume) => setTimeout(resume, milliseconds));
