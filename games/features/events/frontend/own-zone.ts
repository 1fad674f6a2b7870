/** A new event is in its organiser's own time zone, unless they choose another. */

import { find } from "@/emperor_site/frontend/dom.ts";

const field = find<HTMLSelectElement>("[name=timezone]");
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
if ([...field.options].some(({ value }) => value === timeZone)) field.value = timeZone;
