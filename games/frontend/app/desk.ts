/** The whole app with the desk, so that an organiser who plays goes to a round and back in place. */

import { DeskPage } from "@/games/features/events/frontend/desk/desk-page.tsx";
import { startApp } from "./app.tsx";

startApp(DeskPage);
