/** An event as its socket brings it, and what follows from that. */

/** @typedef {{you: string | null, reads_chat: boolean, chat: Api.Remark[]}} ReadersFields */
/** @typedef {Omit<Api.Event, "url"> & ReadersFields} Event */

/** @param {Event} event */
export const isInRound = ({ race_status }) =>
  race_status === "countdown" || race_status === "running";

/** @param {Event} event The reader's own. */
export const entrantOf = ({ entrants, you }) => entrants.find(({ player }) => player === you);

/** @param {Event} event Those whose tables are final, the latest first. */
export const pastEvenings = (event) =>
  event.evenings.slice(0, event.status === "running" || isInRound(event) ? -1 : undefined)
    .reverse();
