/** What every scene of a big screen has: a title, what the room is waiting for, and a caption. */

import type { ComponentChildren } from "preact";
import { classes } from "../common/classes.ts";
import { Crown } from "../common/crown.tsx";
import { Fitted } from "./fitted.tsx";
import { useTurn } from "./in-turns.tsx";
import { panelInTurn } from "./rotation.ts";

/** For a stream. Only the panels then have a background. */
export const isTransparent = () => new URLSearchParams(location.search).has("transparent");

/** The big screen of the race or event at `path`, in the same form as this one. */
export const screenUrl = (path: string) => `${path}tv/${location.search}`;

export const Screen = ({ children }: { children?: ComponentChildren }) => (
  <main class={classes("tv", isTransparent() ? "transparent" : "felt")}>{children}</main>
);

interface HeaderProps {
  title: string;
  subtitle?: string | false | null;
  waitingFor: ComponentChildren;
  clock: ComponentChildren;
  /** They lie over the rest, so that nothing moves. */
  notices: ComponentChildren;
}

export const Header = ({ title, subtitle, waitingFor, clock, notices }: HeaderProps) => (
  <header>
    <Crown />
    <h1>
      <Fitted>
        <bdi>{title}</bdi>
      </Fitted>{" "}
      {subtitle && <small>{subtitle}</small>}
    </h1>
    <div id="awaited">{waitingFor}</div>
    <div class="timer">{clock}</div>
    <div role="status">{notices}</div>
  </header>
);

interface CaptionProps {
  /** Why someone leads, or until someone does, what the game is. */
  children: ComponentChildren;
  /** They take turns beside it. Those that do not apply are empty. */
  notes?: ComponentChildren[];
}

export function Caption({ children, notes = [] }: CaptionProps) {
  const wanted = notes.filter(Boolean);
  const note = wanted[panelInTurn(wanted.length, useTurn()).index];
  return (
    <div class="lower-third">
      <p id="reason">
        <Fitted>{children}</Fitted>
      </p>
      {note && (
        <p id="note" class="plate">
          <Fitted>{note}</Fitted>
        </p>
      )}
    </div>
  );
}

/** A scene of a few words. */
export const Announcement = ({ children }: { children: ComponentChildren }) => (
  <div class="plate starting">{children}</div>
);
