/** The server writes times in UTC. Each `<time data-local>` is written again in the reader's zone. */

import { findAll } from "./dom.ts";
import { siteLocale } from "./intl.ts";

const day = new Intl.DateTimeFormat(siteLocale, { dateStyle: "medium" });
const time = new Intl.DateTimeFormat(siteLocale, { dateStyle: "medium", timeStyle: "short" });

for (const element of findAll("time[data-local]")) {
  const format = element.dataset.local === "time" ? time : day;
  element.textContent = format.format(new Date(element.getAttribute("datetime") ?? ""));
}
