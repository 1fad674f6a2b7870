/** A replay's controls. */

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { formatNumber, gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { clockAt } from "../../common/format.ts";
import { useOnChange } from "../../common/hooks.ts";
import { nameOf } from "../../common/players.ts";
import { captionOf } from "./captions.ts";
import type { Playback } from "./playback.ts";
import type { Timeline } from "./timeline.ts";

const SPEEDS = [1, 4, 16, 64];
const SLIDER_STEP_MS = 100;

interface TransportProps {
  timeline: Timeline;
  playback: Playback;
  /** The player through whose moves the arrows step, if not everyone's. */
  followed?: string;
  children: ComponentChildren;
}

export function Transport({ timeline, playback, followed, children }: TransportProps) {
  const { ms, made, isPlaying } = playback;
  const root = useRef<HTMLDivElement>(null);
  // The boards are below the controls, and on a phone partly out of sight.
  useOnChange(isPlaying, () => isPlaying && root.current?.scrollIntoView());
  return (
    <div ref={root} class="transport">
      <input
        type="range"
        aria-label={gettext("Race time")}
        aria-valuetext={clockAt(ms)}
        min={0}
        max={Math.ceil(timeline.end / SLIDER_STEP_MS)}
        value={Math.ceil(ms / SLIDER_STEP_MS)}
        onInput={({ currentTarget }) => playback.seek(currentTarget.valueAsNumber * SLIDER_STEP_MS)}
      />
      <button
        class={isPlaying ? "icon toggle pause" : "icon toggle"}
        aria-label={isPlaying ? pgettext("playback", "Pause") : pgettext("playback", "Play")}
        onClick={playback.toggle}
      />
      <button
        class="icon step-back"
        data-repeats
        aria-label={gettext("Previous move")}
        onClick={() => playback.jump(timeline.previous(made, followed))}
      />
      <button
        class="icon step-on"
        data-repeats
        aria-label={gettext("Next move")}
        onClick={() => playback.jump(timeline.next(made, followed))}
      />
      <span class="now">{clockAt(ms)} / {clockAt(timeline.end)}</span>
      <select
        class="speed"
        aria-label={gettext("Speed")}
        onChange={({ currentTarget }) => playback.setSpeed(Number(currentTarget.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed} selected={speed === playback.speed}>
            {formatNumber(speed)}×
          </option>
        ))}
      </select>
      {children}
    </div>
  );
}

interface MoveCaptionProps {
  race: Api.Race;
  move: ReturnType<Timeline["lastMove"]>;
  /** A screen reader could not keep up then. */
  isPlaying: boolean;
}

export function MoveCaption({ race, move, isPlaying }: MoveCaptionProps) {
  const by = move?.game.steps[move.seq - 1].by;
  const maker = race.standings.find(({ player }) => player === by);
  return (
    <p class="caption" aria-atomic="true" aria-live={isPlaying ? "off" : "polite"}>
      {move
        ? (
          <>
            <span>
              {gettextJsx("%(name)s: %(text)s", {
                name: <bdi>{nameOf(maker ?? move.game.row)}</bdi>,
                text: captionOf(move.game, move.seq),
              })}
            </span>{" "}
            <small>
              {gettext("Move %(number)s of %(total)s", {
                number: move.seq,
                total: move.game.steps.length,
              })}
            </small>
          </>
        )
        : gettext("As dealt")}
    </p>
  );
}
