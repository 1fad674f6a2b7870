/** The Report buttons of a page that the server has written. */

import { render } from "preact";
import { findAll } from "@/emperor_site/frontend/dom.ts";
import { ReportButton } from "./report.tsx";

for (const place of findAll("[data-report]")) {
  render(<ReportButton {...JSON.parse(place.dataset.report!)} />, place);
}
