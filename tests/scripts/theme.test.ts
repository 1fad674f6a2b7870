import { deepStrictEqual as equal } from "node:assert";
import { storedTheme } from "../../games/frontend/themes/theme.ts";

Deno.test("a stored felt that is unknown gives the usual one, and the other choices stand", () => {
  const stored = { "felt": "tartan", "back": "sun", "four-colours": "true" };
  const value = { getItem: (key) => stored[key] ?? null };
  Object.defineProperty(globalThis, "localStorage", { value, configurable: true });

  equal(storedTheme(), {
    "felt": "green",
    "back": "sun",
    "four-colours": true,
    "large-faces": false,
  });
});
