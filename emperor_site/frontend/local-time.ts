/** The server writes times in UTC. Each `<time data-local>` is written again in the reader's zone. */

import { findAll, write } from "./dom.ts";

const day = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });
const time = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

for (const element of findAll("time[data-local]")) {
  const format = element.dataset.local === "time" ? time : day;
  write(element, format.format(new Date(element.getAttribute("datetime") ?? "")));
}
