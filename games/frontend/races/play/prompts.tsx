/** The prompts of a game in play. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { isSprint, placeName } from "../../common/format.ts";
import { StillPlayingPrompt } from "../../idle/stragglers.tsx";
import { isBeatenByBots, isSolo } from "../scene.ts";
import { restartCostsRecords } from "./dialogs.tsx";
import type { Say } from "./narrator.tsx";
import type { OwnGame, PlayView } from "./own-game.ts";
import { whyOver } from "./reasons.ts";

interface PromptsProps extends PlayView {
  own: OwnGame;
  /** Absent where starting over is not allowed. */
  onRestart?(): void;
}

export function Prompts(props: PromptsProps) {
  const { race, game, own: { choices, cascade, hand, say } } = props;
  const hasEnded = cascade || whyOver(choices);
  const offers = hasEnded ? {} : game.offers;
  const [playsOn, setPlaysOn] = useState(false);
  const isBeaten = !hasEnded && !offers.finish && !playsOn && isBeatenByBots(props);

  return (
    <>
      {offers.finish && (
        <Prompt
          id="finish-offer"
          say={say}
          text={isSprint(race)
            ? gettext("You can reach the line from here.")
            : gettext("Every card can go home.")}
        >
          <button class="primary" aria-keyshortcuts="A" onClick={() => hand.finish()}>
            {gettext("Finish")}
          </button>
        </Prompt>
      )}
      {isBeaten && <Beaten {...props} onPlayOn={() => setPlaysOn(true)} />}
      {offers.dead_end && !isBeaten && (
        <DeadEnd key={offers.dead_end} {...props} isFinal={offers.dead_end === "final"} />
      )}
      <StillPlayingPrompt {...props} />
      {choices.stopped && (
        <Prompt
          id="stopping"
          say={say}
          text={gettextJsx("<b>Stopping…</b> Your moves so far go first.")}
        />
      )}
    </>
  );
}

interface PromptProps {
  id: string;
  text: ComponentChildren;
  say: Say;
  children?: ComponentChildren;
}

/** A screen reader hears its text when it appears. */
export function Prompt({ id, text, say, children }: PromptProps) {
  const paragraph = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => say(paragraph.current!.textContent), []);
  return (
    <div id={id} class="prompt">
      <p ref={paragraph}>{text}</p>
      {children}
    </div>
  );
}

/** A bot's win does not shorten the clock, so a race that is lost could run on for minutes. */
function Beaten({ race, own, onPlayOn }: PromptsProps & { onPlayOn(): void }) {
  const text = gettext("Everyone else has finished, so you are %(place)s.", {
    place: placeName(race.standings.length),
  });
  return (
    <Prompt id="beaten" say={own.say} text={text}>
      <div class="buttons">
        <button class="primary" onClick={own.resign}>{gettext("See the results")}</button>
        <button onClick={onPlayOn}>{gettext("Play on")}</button>
      </div>
    </Prompt>
  );
}

function DeadEnd({ own, onRestart, isFinal, ...view }: PromptsProps & { isFinal: boolean }) {
  const { race } = view;
  const [isDismissed, setDismissed] = useState(false);
  if (isDismissed) return null;

  const stop = race.together ? gettext("Stop for everyone") : gettext("Stop here");
  const restart = restartCostsRecords(view) ? () => own.setDialog("restart") : onRestart;
  const text = isFinal
    ? gettextJsx("<b>Dead end.</b> No move can raise your score now.")
    : gettextJsx("<b>Dead end.</b> Only an undo might lead on from here.");
  return (
    <Prompt id="dead-end" say={own.say} text={text}>
      <div class="buttons">
        {isFinal
          ? (
            <button class="primary" onClick={onRestart ? restart : own.resign}>
              {onRestart ? gettext("Start over") : stop}
            </button>
          )
          : (
            <>
              <button class="primary" onClick={() => own.hand.undo()}>
                {gettext("Take back")}
              </button>
              <button onClick={() => own.setDialog(onRestart ? "restart" : "stop")}>
                {onRestart ? gettext("Start over") : gettext("Stop")}
              </button>
            </>
          )}
        {isSolo(race)
          ? <button onClick={own.askForNewDeal}>{gettext("New deal")}</button>
          : isFinal && onRestart && (
            <button onClick={() => own.setDialog("stop")}>{gettext("Stop")}</button>
          )}
        <button onClick={() => setDismissed(true)}>{gettext("Play on")}</button>
      </div>
    </Prompt>
  );
}
