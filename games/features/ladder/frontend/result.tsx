/** What a quick race did to the reader's rating, and which bot is next. */

import { useState } from "preact/hooks";
import { formatNumber, gettext } from "@/emperor_site/frontend/i18n.ts";
import { signed } from "@/games/frontend/common/format.ts";
import { useInterval } from "@/games/frontend/common/hooks.ts";
import { Name } from "@/games/frontend/common/name.tsx";
import type { RaceView } from "@/games/frontend/races/view.ts";
import { climberOf } from "./stakes.tsx";

const STEPS = 30, STEP_MS = 40;

export function LadderResult({ race, you, me }: RaceView) {
  const own = climberOf(race, you);
  if (!own || own.before === null) return null;
  const { before, rating, next_bot: next } = own;
  return (
    <section id="ladder" class="panel ladder-result" aria-labelledby="ladder-title">
      <div>
        <h2 id="ladder-title">
          <a href={me.is_program ? "/leaderboard/programs/" : "/leaderboard/"}>
            {gettext("Your rating")}
          </a>
        </h2>
        <p class="rating">
          <Counter from={before} to={rating} />{" "}
          <span class={rating < before ? "change down" : "change"}>{signed(rating - before)}</span>
        </p>
      </div>
      {next
        ? (
          <p class="next">
            <small>{gettext("Next up")}</small> <Name of={next} />{" "}
            <small>{gettext("Rated %(rating)s", { rating: next.rating })}</small>
          </p>
        )
        : <p class="next">{gettext("You have passed every bot.")}</p>}
    </section>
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
