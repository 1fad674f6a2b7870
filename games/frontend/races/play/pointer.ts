/** Playing with a mouse, a pen or fingers: pointer events, told apart as taps and drags. */

import { landing } from "../../table/board.ts";
import { pileAt, pilesUnder } from "../../table/layout.ts";
import type { Box, Point } from "../../table/layout.ts";
import type { Grip } from "../../table/board.ts";
import type { Table } from "../../table/table.ts";
import type { Hand } from "./hand.ts";
import type { Choices } from "./choices.ts";

interface Press {
  /** The table's corner on the screen. */
  origin: Point;
  start: Point;
  grip: Grip | null;
  /** How far it has strayed. */
  reach: number;
  /** Where it holds the lowest dragged card. */
  grabbed?: Point;
}

const DRAG_PIXELS = 5;
/** A hurried tap slides a little. */
const TAP_PIXELS = 11;
const DOUBLE_TAP_MS = 450;

export function watchPointers(table: Table, hand: Hand, look: () => Choices | null) {
  const { element, signal } = table;
  /** Two thumbs may tap in turn, with both down for a moment. */
  const presses: Map<number, Press> = new Map();
  let lastTap = -Infinity;
  /** Of the dragged cards. */
  let size = { width: 0, height: 0 };

  const dragging = () => [...presses.values()].some((press) => press.grabbed);

  const locate = (event: PointerEvent, origin: Point): Point => ({
    x: event.clientX - origin.x,
    y: event.clientY - origin.y,
  });

  const cardAt = (at: Point, grabbed: Point): Box => ({
    x: at.x - grabbed.x,
    y: at.y - grabbed.y,
    width: size.width,
    height: size.height,
  });

  const under = (at: Point, grabbed: Point): string[] =>
    table.layout ? pilesUnder(table.layout, cardAt(at, grabbed)) : [];

  /** @param piles Those under the dragged cards. */
  const aim = (piles: string[]) => {
    const [option, choices] = [hand.aim(piles), look()];
    table.aim(option && choices && landing(choices.board, option));
  };

  const lift = (grip: Grip, start: Point): Point | undefined => {
    if (!table.layout) return;
    const { piles } = table.layout;
    const { width, height } = size = piles[grip.pile].card;
    const card = piles[grip.pile].cards.at(-(look()?.grasp(grip)?.count ?? 1)) ?? piles[grip.pile];
    const [x, y] = [start.x - card.x, start.y - card.y];
    hand.drag(grip);
    // An unseen caret, left by an earlier click, would be placed anew in every frame.
    if (!document.activeElement?.matches("input")) getSelection()?.removeAllRanges();
    // A card that is picked from beside its face comes to the pointer.
    const onCard = x >= 0 && x <= width && y >= 0 && y <= height;
    return onCard ? { x, y } : { x: width / 2, y: height / 2 };
  };

  const release = (event: PointerEvent, completed: boolean) => {
    const press = presses.get(event.pointerId);
    if (!press) return;
    presses.delete(event.pointerId);
    const { grabbed, grip, origin, reach } = press;
    const dropped = grabbed && completed && reach > TAP_PIXELS;
    if (grabbed) {
      table.carry(null);
      aim([]);
      if (dropped) hand.drop(under(locate(event, origin), grabbed));
      else hand.drag(null);
    }
    if (completed && !dropped) hand.tap(grip, event.timeStamp - lastTap < DOUBLE_TAP_MS);
    lastTap = dropped ? -Infinity : event.timeStamp;
    hand.press(presses.size > 0);
  };

  element.addEventListener("pointerdown", (event) => {
    const onButton = event.target instanceof Element && event.target.closest("button");
    if (onButton || table.spread || !table.layout || dragging()) return;
    const origin = element.getBoundingClientRect();
    const start = locate(event, origin);
    const grip = pileAt(table.layout, start);
    if (event.button === 2 && grip) hand.send(grip);
    if (event.button !== 0) return;
    // Nothing is dragged from the stock, so a draw need not wait for the finger to lift.
    if (grip?.pile === "stock") return hand.tap(grip, false);
    presses.set(event.pointerId, { origin, start, grip, reach: 0 });
    element.setPointerCapture(event.pointerId);
    hand.press(true);
  }, { signal });

  element.addEventListener("pointermove", (event) => {
    const press = presses.get(event.pointerId);
    if (!press?.grip) return;
    const at = locate(event, press.origin);
    press.reach = Math.max(press.reach, Math.hypot(at.x - press.start.x, at.y - press.start.y));
    if (press.reach > DRAG_PIXELS && !dragging()) press.grabbed = lift(press.grip, press.start);
    if (!press.grabbed) return;
    table.carry(cardAt(at, press.grabbed));
    aim(under(at, press.grabbed));
  }, { signal });

  element.addEventListener("resize", () => {
    for (const press of presses.values()) {
      if (press.grabbed) press.origin = element.getBoundingClientRect();
    }
  }, { signal });

  element.addEventListener("pointerup", (event) => release(event, true), { signal });
  element.addEventListener("pointercancel", (event) => release(event, false), { signal });
  element.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
}
