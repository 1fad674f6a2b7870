/** The socket sends only a few rows of a long list. The reader can ask for the rest. */

import { useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { useNotifier } from "@/games/frontend/common/notices.tsx";
import { request } from "@/games/frontend/live/api.ts";
import type { LiveEvent } from "./state.ts";

export const ShowAll = ({ count, onClick }: { count: number; onClick(): void }) => (
  <button class="show-all" onClick={onClick}>
    {gettext("Show all %(count)s", { count })}
  </button>
);

/** A whole list is not kept up to date, so it is shown only until the socket contradicts it. */
export function useWholeList<Name extends "entrants" | "standings" | "season">(
  event: LiveEvent,
  name: Name,
) {
  const { notify } = useNotifier();
  const [whole, setWhole] = useState<{ rows: LiveEvent[Name]; of: string } | null>(null);
  const [short, count] = [event[name], event.counts[name]];
  // Newcomers only lengthen the list of entrants, and would close it every second.
  const version = JSON.stringify([event.round, event.race_status, name !== "entrants" && short]);

  async function load() {
    const { answer, refusal } = await request<LiveEvent>("GET", `events/${event.code}/`);
    if (refusal) notify(refusal.message);
    if (answer) setWhole({ rows: answer[name], of: version });
  }

  const isCurrent = whole?.of === version && whole.rows.length <= count && short.length < count;
  const all = isCurrent ? [...whole.rows, ...short] : short;
  const rows = [...new Map(all.map((row) => [row.player, row])).values()] as LiveEvent[Name];
  return { rows, load, showAll: rows.length < count && <ShowAll count={count} onClick={load} /> };
}
