import { deepStrictEqual as equal } from "node:assert/strict";

// The module reads the page's language as it loads.
globalThis.document = { documentElement: { lang: "es" } };
const { alphabetically } = await import("@/emperor_site/frontend/intl.ts");

Deno.test("names are sorted by the page's alphabet, whatever the browser's is", () => {
  equal(["Olga", "Ñato", "Nuria", "Álex"].sort(alphabetically), ["Álex", "Nuria", "Ñato", "Olga"]);
});
