/** Playing on from a position of a finished game. A review's advice goes along to the table. */

import { useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { sentences } from "@/emperor_site/frontend/intl.ts";
import { useNotifier } from "@/games/frontend/common/notices.tsx";
import { isOwn, nameOf } from "@/games/frontend/common/players.ts";
import { PostForm } from "@/games/frontend/common/post-form.tsx";
import { useReader } from "@/games/frontend/common/router.tsx";
import { recall, remember } from "@/games/frontend/common/storage.ts";
import { raceUrl } from "@/games/frontend/common/urls.ts";
import { request } from "@/games/frontend/live/api.ts";
import type { Choices } from "@/games/frontend/races/play/choices.ts";
import type { RaceView } from "@/games/frontend/races/view.ts";
import type { Pointers } from "@/games/frontend/table/table.ts";

interface Advice {
  words: string;
  pointers: Pointers;
}

interface PracticeButtonProps {
  race: Api.Race;
  player: string;
  seq: number;
  advice?: Advice;
  label?: string;
}

export function PracticeButton(props: PracticeButtonProps) {
  const { race, player, seq, advice = null, label = gettext("Try from here") } = props;
  return useReader().may_play && race.seed !== null && (
    <PostForm
      class="practise"
      action={`${raceUrl(race.code)}practice/`}
      onSubmit={() => remember("advice", JSON.stringify(advice), "sessionStorage")}
    >
      <input type="hidden" name="player" value={player} />
      <input type="hidden" name="seq" value={seq} />
      <button>{label}</button>
    </PostForm>
  );
}

/** Under a replay: the button, and which position it means. */
export function PracticeOffer(
  { race, you, me, from, seq }: RaceView & { from: Api.Standing; seq: number },
) {
  return me.may_play && race.seed !== null && (
    <div class="onward-from">
      <PracticeButton race={race} player={from.player} seq={seq} />
      <small>{describePosition(from, isOwn(from, race, you), seq)}</small>
    </div>
  );
}

function describePosition(game: Api.Standing, isOwn: boolean, seq: number) {
  const name = nameOf(game);
  if (!seq) {
    return isOwn
      ? gettext("Your game, as dealt.")
      : gettext("%(name)s’s game, as dealt.", { name });
  }
  if (seq === game.seq) {
    return sentences(
      isOwn
        ? gettext("Your game, as it ended.")
        : gettext("%(name)s’s game, as it ended.", { name }),
      gettext("Step back for an earlier position."),
    );
  }
  return isOwn
    ? gettext("Your game, after move %(number)s.", { number: seq })
    : gettext("%(name)s’s game, after move %(number)s.", { name, number: seq });
}

/** At the table of a practice game: the tip that is shown until its first move, and starting over. */
export function usePractice({ code, head_start }: Api.Race, choices: Choices) {
  const { notify } = useNotifier();
  const [advice] = useState(takeAdvice);
  const isAtStart = choices.seq === head_start && !choices.game?.offers.dead_end;
  const text = sentences(
    gettext("This is practice."),
    advice?.words ?? gettext("Undo is free, and nothing counts."),
  );

  /** Another game takes this one's place, at the position where it began. */
  async function startOver() {
    const { answer, refusal } = await request<Api.Race>("POST", `races/${code}/practice/again/`);
    if (answer) location.replace(raceUrl(answer.code));
    if (refusal) notify(refusal.message);
  }

  return { tip: isAtStart ? { text, pointers: advice?.pointers } : null, startOver };
}

function takeAdvice(): Advice | null {
  const advice = JSON.parse(recall("advice", "sessionStorage") ?? "null");
  remember("advice", null, "sessionStorage");
  return advice;
}
