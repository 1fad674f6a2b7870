/** What a quick race did to the reader's rating, and which bot is next. */

import { useState } from "preact/hooks";
import { formatNumber, gettext } from "@/emperor_site/frontend/i18n.ts";
import { signed } from "@/games/frontend/common/format.ts";
import { useInterval } from "@/games/frontend/common/hooks.ts";
import { Name } from "@/games/frontend/common/name.tsx";
import type { RaceView } from "@/games/frontend/races/view.ts";
import { climberOf } from "./stakes.tsx";

const STEPS = 30, STEP_MS = 40;

export function LadderResult(
  { race, you, me, sawTheFinish }: RaceView & { sawTheFinish: boolean },
) {
  const own = climberOf(race, you);
  if (!own || own.before === null) return null;
  const { before, rating, next_bot: next } = own;
  return (
    <div id="ladder" class="ladder-result">
      <a href={me.is_program ? "/leaderboard/programs/" : "/leaderboard/"}>
        <small>{gettext("Your rating")}</small>{" "}
        <span class="rating">
          <Counter from={sawTheFinish ? before : rating} to={rating} />{" "}
          <span class={rating < before ? "change down" : "change"}>{signed(rating - before)}</span>
        </span>
      </a>
      {next
        ? (
          <p class="next">
            <small>{gettext("Next up, rated %(rating)s", { rating: next.rating })}</small>{" "}
            <Name of={next} />
          </p>
        )
        : <p class="next">{gettext("You have passed every bot.")}</p>}
    </div>
  );
}

/** Runs from one number to the other, unless the reader wants no motion. */
function Counter({ from, to }: { from: number; to: number }) {
  const [step, setStep] = useState(() =>
    matchMedia("(prefers-reduced-motion: reduce)").matches ? STEPS : 0
  );
  useInterval(() => setStep((last) => Math.min(last + 1, STEPS)), step < STEPS ? STEP_MS : null);
  return <b>{formatNumber(Math.round(from + (to - from) * step / STEPS))}</b>;
}
