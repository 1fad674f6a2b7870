/** The two stages of a running race. */

import type { ComponentChildren } from "preact";
import { SealedNote } from "@/games/features/daily/frontend/sealed.tsx";
import { EventLink, EventLinkInHelp } from "@/games/features/events/frontend/round.tsx";
import { useHint } from "@/games/features/learning/frontend/hints.tsx";
import { useTip } from "@/games/features/learning/frontend/tips.ts";
import { RaceNowButton } from "@/games/features/quick/frontend/race-now.tsx";
import { usePractice } from "@/games/features/reviews/frontend/practice.tsx";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import type { Highlight } from "../races/highlights.ts";
import { JoinForm } from "../races/join-form.tsx";
import type { Options, SetOption } from "../races/play/options.ts";
import { type PlayView, useOwnGame } from "../races/play/own-game.ts";
import { OwnTable } from "../races/play/own-table.tsx";
import { Prompt } from "../races/play/prompts.tsx";
import { isPractice, isSolo } from "../races/scene.ts";
import type { RaceView } from "../races/view.ts";
import { Gallery } from "../races/watch/gallery.tsx";
import { isQueued, ReadyForNextButton } from "../rematches/next-race.tsx";

interface PlayingProps extends PlayView {
  options: Options;
  setOption: SetOption;
  /** An organiser's. */
  message: ComponentChildren;
}

export function Playing({ options, setOption, message, ...view }: PlayingProps) {
  const { race, me } = view;
  const own = useOwnGame(view, options);
  const hint = useHint(view, own.say);
  const practice = usePractice(race, own.choices);
  const wantsTips = me.is_newcomer && options.tips && !isPractice(race);
  const firstGameTip = useTip(wantsTips ? own.choices : null, options.autoplay);
  const tip = practice.tip ?? firstGameTip;
  return (
    <OwnTable
      {...view}
      own={own}
      options={options}
      setOption={setOption}
      onRestart={race.restarts && !race.head_start ? () => own.hand.restart() : practice.startOver}
      pointers={hint.pointers ?? tip?.pointers}
      extraButton={hint.button}
      extraPrompt={
        <>
          {message}
          {hint.prompt ?? (tip && <Prompt key={tip.text} id="tip" text={tip.text} say={own.say} />)}
        </>
      }
      extraHelp={race.event && <EventLinkInHelp code={race.event} />}
    />
  );
}

export function Watching({ highlights, ...view }: RaceView & { highlights: Highlight[] }) {
  const { race, me, sealed } = view;

  function nextStep() {
    if (race.quick) {
      return me.seat && <RaceNowButton label={gettext("Race again")} class="primary next" />;
    }
    return race.event ? <EventLink code={race.event} /> : <ReadyForNextButton {...view} />;
  }

  function takePart() {
    if (race.quick) return <RaceNowButton />;
    const mayQueue = !race.event && !isSolo(race) && !isQueued(view);
    return mayQueue && <JoinForm {...view} label={gettext("Join the next race")} />;
  }

  return (
    <Gallery
      {...view}
      highlights={highlights}
      above={<>{nextStep()}{sealed && <SealedNote race={race} />}</>}
      below={!me.seat && takePart()}
    />
  );
}
