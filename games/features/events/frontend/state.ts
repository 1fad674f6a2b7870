/** An event as its socket brings it, and what follows from that. */

export type ReadersFields = { you: string | null; reads_chat: boolean; chat: Api.Remark[] };
export type Event = Omit<Api.Event, "url"> & ReadersFields;

export const isInRound = ({ race_status }: Event) =>
  race_status === "countdown" || race_status === "running";

/** @param event The reader's own. */
export const entrantOf = ({ entrants, you }: Event) =>
  entrants.find(({ player }) => player === you);

/** @param event Those whose tables are final, the latest first. */
export const pastEvenings = (event: Event) =>
  event.evenings.slice(0, event.status === "running" || isInRound(event) ? -1 : undefined)
    .reverse();
