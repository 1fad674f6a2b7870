/** A page that is a form of settings: a new race's, an event's, or a solo game's, which has no formats. */

import { find } from "@/emperor_site/frontend/dom.ts";
import { followFormats, unfoldFaults } from "./formats.ts";

if (document.querySelector("[name=format]")) followFormats();
else unfoldFaults(find("main form"));
