import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { useNewDeal } from "../play/new-deal.ts";
import { isPractice, isSolo } from "../scene.ts";
import { SoloForm } from "../solo-form.tsx";
import type { RaceView } from "../view.ts";

/** Practice and a daily deal have a next step of their own, which comes first. */
const isOrdinarySolo = (race: Api.Race) => isSolo(race) && !isPractice(race) && !race.daily;

/** The ways on from a game of one seat that is over. They are those that its table had. */
export function AfterSolo(view: RaceView) {
  const { race, me } = view;
  const newDeal = useNewDeal(view);
  if (!me.may_play || race.rematch) return null;
  const isOrdinary = isOrdinarySolo(race);
  if (!me.seat) {
    return isOrdinary && (
      <SoloForm race={race} class="enter">
        <button class="primary">{gettext("New game")}</button>
      </SoloForm>
    );
  }
  return (
    <SoloForm race={race} class="buttons after-solo">
      <button type="button" class={isOrdinary ? "primary" : undefined} onClick={newDeal}>
        {gettext("New deal")}
      </button>
      {isOrdinary && race.seed !== null && (
        <button name="seed" value={race.seed}>{gettext("Start over")}</button>
      )}
    </SoloForm>
  );
}

/** For whoever has no Start over here. */
export const PlayAgainButton = ({ race, me }: RaceView) =>
  me.may_play && race.seed !== null && !(me.seat && isOrdinarySolo(race)) && (
    <SoloForm race={race} class="buttons">
      <button class="quiet" name="seed" value={race.seed}>{gettext("Play this deal again")}</button>
    </SoloForm>
  );
