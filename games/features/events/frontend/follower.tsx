/**
 * Follows one event through its own page and its rounds', on one socket. So going from one to the
 * other asks the server for nothing but the round's socket, however many go at once.
 */

import { createContext } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";
import { useCall } from "@/games/frontend/common/call.tsx";
import { useBodyData, useInterval, useRerender } from "@/games/frontend/common/hooks.ts";
import { type ShellProps, useVisit } from "@/games/frontend/common/router.tsx";
import { raceUrl } from "@/games/frontend/common/urls.ts";
import { useWakeLock } from "@/games/frontend/common/wake-lock.ts";
import { useFeed } from "@/games/frontend/live/feed.ts";
import { awaitsARound, type EventView, type LiveEvent, ownRound } from "./state.ts";

/** Some of what is shown changes with time alone. */
const RERENDER_MS = 30000;

interface Followed {
  code: string | null;
  /** Null until the first snapshot. */
  view: EventView | null;
  follow(code: string | null): void;
}

const FollowedContext = createContext<Followed>(null!);

export function EventFollower(
  { section, asSpectator = false, children }: ShellProps & { asSpectator?: boolean },
) {
  const { snapshot } = useVisit();
  const first = section === "e" ? snapshot as LiveEvent & { now: string } | null : null;
  const [code, follow] = useState(first?.code ?? null);
  const route = code &&
    `events/${code}/?chat=changes&lists=short${asSpectator ? "&as=spectator" : ""}`;
  const { fields: event, connection, clock } = useFeed<LiveEvent>(route, { first });
  const view = event && { event, connection, clock };

  useInterval(useRerender(), code ? RERENDER_MS : null);
  useBodyData("event", code);
  const ownRace = event && ownRound(event);
  useCall(
    event && ownRace
      ? { name: event.name, round: event.round, is_final: event.is_final, path: raceUrl(ownRace) }
      : null,
  );
  // One lock lasts the evening, since Safari would grant another only after a tap.
  useWakeLock(view !== null && awaitsARound(view));
  // For the server's "not found" page.
  useLayoutEffect(() => void (connection === "gone" && !event && location.reload()), [connection]);

  return <FollowedContext value={{ code, view, follow }}>{children}</FollowedContext>;
}

/** The event of the last page that named one, until another page does. */
export const useFollowedEvent = () => useContext(FollowedContext).view;

/** Follows this event, or with null none, in place of any other. Null until its first snapshot. */
export function useEventView(code: string | null) {
  const followed = useContext(FollowedContext);
  useLayoutEffect(() => followed.follow(code), [code]);
  return followed.code === code ? followed.view : null;
}

/** For an event's own page. The code in its address may be typed in another case. */
export const useEventAt = (code: string) =>
  useEventView((useVisit().snapshot as LiveEvent | null)?.code ?? code);
