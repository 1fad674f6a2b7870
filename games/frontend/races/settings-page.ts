/** A page that is a form of settings: a new race's, or an event's. */

import { followFormats } from "./formats.ts";

followFormats();
