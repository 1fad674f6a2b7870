/** Gives every page the device's theme before it is painted, and follows a choice in another tab. */

import { showTheme, storedTheme } from "./theme.ts";

const show = () => showTheme(storedTheme());

show();
addEventListener("storage", ({ key }) => (key === null || key in storedTheme()) && show());
addEventListener("pageshow", ({ persisted }) => persisted && show());
