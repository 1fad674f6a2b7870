/** The check that the deal was fixed before the race. */

// Browsers withhold `crypto.subtle` over plain HTTP, as on a home network.
import { bytesToHex, sha256 } from "../../vendor/noble-hashes.js";

/**
 * @param {HTMLElement} element
 * @param {Api.Race} race
 * @param {string | null} earlier The commitment that this browser was shown during the race.
 */
export function showProof(element, { seed, commitment }, earlier) {
  if (seed === null) return;
  const digest = sha256(new TextEncoder().encode(`emperor/1/${seed}/commitment`));
  const holds = bytesToHex(digest) === (earlier ?? commitment);
  const which = earlier ? "the commitment that you were shown before the finish" : "the commitment";
  element.classList.toggle("fault", !holds);
  element.textContent = holds
    ? `Checked in your browser: the seed matches ${which}.`
    : `The seed does not match ${which}. Download the record, and tell whoever runs this site.`;
}
