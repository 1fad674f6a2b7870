import { deepStrictEqual as equal } from "node:assert/strict";
import { withChat } from "@/games/frontend/live/frames.ts";

Deno.test("a chat frame adds, replaces and drops messages by their ids", () => {
  const before = [{ id: 1 }, { id: 2, aside: true }, { id: 3 }];
  const frame = { chat: [{ id: 2, aside: false }, { id: 4 }], removed: [1] };
  equal(withChat(before, frame), [{ id: 3 }, { id: 2, aside: false }, { id: 4 }]);
});
