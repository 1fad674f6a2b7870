/** The page that shows a guest their private link. */

import { find } from "@/emperor_site/frontend/dom.ts";
import "@/emperor_site/frontend/copying.ts";

// A chat app's "Open in browser" passes on the address of the page, so that is made the link.
const link = new URL((find("#link") as HTMLInputElement).value);
history.replaceState(null, "", link.pathname + link.search);
