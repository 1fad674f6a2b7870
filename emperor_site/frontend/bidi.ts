/** Keeps text of one direction from scrambling a sentence of the other. bidi.py has the same rule. */

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/gu;
const [LRM, RLM, FSI, PDI] = "\u200e\u200f\u2068\u2069";

const isPageRightToLeft = () => globalThis.document?.dir === "rtl";

/** Whether any of it runs against the page. A figure with no letters, such as "+5", runs from the left. */
export function runsAgainstPage(text: string) {
  const rest = text.replace(RIGHT_TO_LEFT, "");
  return isPageRightToLeft() ? rest === text || /\p{L}/u.test(rest) : rest !== text;
}

/**
 * What `<bdi>` does, for plain text. Text that runs the page's way is left as it is, and so is a
 * phrase whose parts are isolated already. The leading mark keeps a sentence that begins with a name
 * in the page's direction, where that is guessed from the first letter.
 */
export function isolate(text: string) {
  if (!text || text.includes(FSI) || !runsAgainstPage(text)) return text;
  return (isPageRightToLeft() ? RLM : LRM) + FSI + text + PDI;
}
