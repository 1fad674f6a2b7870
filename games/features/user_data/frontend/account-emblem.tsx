/** The picker on the account page. */

import { render } from "preact";
import { find, readJson } from "@/emperor_site/frontend/dom.ts";
import { type EmblemOptions, EmblemPicker } from "@/games/frontend/common/emblem-picker.tsx";
import type { Named } from "@/games/frontend/common/players.ts";

const props = readJson<{ me: Named; options: EmblemOptions }>("emblem-props");

render(<EmblemPicker {...props} />, find("#emblem"));
