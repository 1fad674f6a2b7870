/** The app for players. The few who go on to an event's desk load its own. */

import { useLayoutEffect } from "preact/hooks";
import { startApp } from "./app.tsx";

startApp(function LoadTheDesk() {
  useLayoutEffect(() => location.reload(), []);
  return null;
});
