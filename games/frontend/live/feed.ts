/** Following something other than a race, such as an event. Its socket sends the changed fields. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useOnChange } from "../common/hooks.ts";
import { ServerClock } from "./clock.ts";
import { type FeedFrame, type Row, withChat, withRows } from "./frames.ts";
import { type Connection, Link, type LinkOptions } from "./link.ts";

export interface Feed<Fields> {
  /** Null until the first snapshot. */
  fields: Fields | null;
  connection: Connection;
  clock: ServerClock;
  /** Connects as whoever the browser's cookie names now. */
  reconnect(): void;
}

interface Options<Fields> extends LinkOptions {
  /** A snapshot to show until the socket sends its own. */
  first?: Fields & { now: string } | null;
}

function withFrame<Fields>(fields: Fields, frame: FeedFrame<Fields>): Fields {
  if (frame.type === "chat") {
    return { ...fields, chat: withChat((fields as { chat: Api.Remark[] }).chat, frame) };
  }
  const lists = Object.entries(frame.type === "changes" && frame.rows || {}).map((
    [name, changed],
  ) => [name, withRows((fields as Record<string, Row[]>)[name], changed)]);
  return { ...fields, ...frame, ...Object.fromEntries(lists) };
}

/** `route` is under /ws/v1/. With null, nothing is followed. */
export function useFeed<Fields>(
  route: string | null,
  { first = null, ...options }: Options<Fields> = {},
): Feed<Fields> {
  const [fields, setFields] = useState<Fields | null>(first);
  const [connection, setConnection] = useState<Connection>("connecting");
  /** The route that those two are of. For one render, it lags behind a new one. */
  const [heardOf, setHeardOf] = useState(route);
  const clock = useMemo(() => new ServerClock(first?.now), []);
  const link = useRef<Link<FeedFrame<Fields>>>(null);

  useOnChange(route, () => {
    setFields(null);
    setConnection("connecting");
    setHeardOf(route);
  });

  useLayoutEffect(() => {
    if (!route) return;
    link.current = new Link<FeedFrame<Fields>>(`/ws/v1/${route}`, {
      message(frame) {
        if (frame.type === "error") return;
        if (frame.type === "snapshot") clock.catchUp(frame.now);
        setConnection("connected");
        setFields((before) => withFrame(before!, frame));
      },
      pong: (time, roundTrip) => clock.set(time, roundTrip),
      lost: (final) => setConnection(final ? "gone" : "reconnecting"),
    }, options);
    return () => link.current?.close();
  }, [route]);

  const reconnect = () => link.current?.reconnect();
  return heardOf === route
    ? { fields, connection, clock, reconnect }
    : { fields: null, connection: "connecting", clock, reconnect };
}
