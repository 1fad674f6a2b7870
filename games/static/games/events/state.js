/** An event as its socket brings it, and what follows from that. */

/** @typedef {Omit<Api.Event, "url"> & {chat: Api.Remark[]}} Event */

/** @param {Event} event */
export const isInRound = ({ race_status }) =>
  race_status === "countdown" || race_status === "running";

/** @type {(event: Event, player: string | null) => Api.Entrant | undefined} */
export const entrantOf = ({ entrants }, player) => entrants.find((one) => one.player === player);

/** @param {Event} event Those whose tables are final, the latest first. */
export const pastEvenings = (event) =>
  event.evenings.slice(0, event.status === "running" || isInRound(event) ? -1 : undefined)
    .reverse();
