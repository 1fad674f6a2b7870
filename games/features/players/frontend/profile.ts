/** A profile, by its reader's days and weeks. */

import { findAll } from "@/emperor_site/frontend/dom.ts";
import "@/emperor_site/frontend/local-time.ts";

/** @param chart If it cannot be fetched, it keeps the weeks of UTC. */
async function redraw(chart: HTMLElement) {
  const { timeZone: zone } = Intl.DateTimeFormat().resolvedOptions();
  if (zone === "UTC") return;
  const address = `${chart.dataset.source}?${new URLSearchParams({ zone })}`;
  const answer = await fetch(address).catch(() => null);
  if (answer?.ok) chart.outerHTML = await answer.text();
}

findAll("#progress").forEach(redraw);
