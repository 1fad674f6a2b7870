/** The check that the deal was fixed before the race. */

// Browsers withhold `crypto.subtle` over plain HTTP, as on a home network.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

/** @param earlier The commitment that this browser was shown during the race. */
export function showProof(
  element: HTMLElement,
  { seed, commitment }: Api.Race,
  earlier: string | null,
) {
  if (seed === null) return;
  const digest = sha256(new TextEncoder().encode(`emperor/1/${seed}/commitment`));
  const holds = bytesToHex(digest) === (earlier ?? commitment);
  const which = earlier ? "the commitment that you were shown before the finish" : "the commitment";
  element.classList.toggle("fault", !holds);
  element.textContent = holds
    ? `Checked in your browser: the seed matches ${which}.`
    : `The seed does not match ${which}. Download the record, and tell whoever runs this site.`;
}
