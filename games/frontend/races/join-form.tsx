import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { MembersOnly, NameField, useSubmitInPlace } from "../common/account.tsx";
import { includesPlayer } from "../common/players.ts";
import { PostForm } from "../common/post-form.tsx";
import { raceUrl } from "../common/urls.ts";
import { isOver } from "./scene.ts";
import type { RaceView } from "./view.ts";

interface JoinFormProps extends RaceView {
  label: string;
  asksForRematch?: boolean;
}

export const needsMembership = ({ race, me }: Pick<RaceView, "race" | "me">) =>
  !me.may_play || race.rated && !me.is_member;

/** Quick races, and their rematches, are for people or for programs. */
export const isForOthers = ({ race, me }: Pick<RaceView, "race" | "me">) =>
  race.open_to === (me.is_program ? "people" : "programs");

export const ForOthersNote = ({ race }: Pick<RaceView, "race">) => (
  <p class="message">
    {race.open_to === "people"
      ? gettext("This race is for people. Programs have quick races of their own.")
      : gettext("This race is for programs. You can still watch.")}
  </p>
);

/** Joins the newest race of the chain, or says why the reader cannot. */
export function JoinForm({ race, me, label, asksForRematch }: JoinFormProps) {
  const submitInPlace = useSubmitInPlace();
  if (includesPlayer(race.kept_out, me.player)) {
    return <p class="message">{gettext("The host is keeping you out. You can still watch.")}</p>;
  }
  if (includesPlayer(race.applicants, me.player)) {
    return (
      <p class="message" role="status">
        {gettext("You have asked to join. Now it is up to the host.")}
      </p>
    );
  }
  if (isForOthers({ race, me })) return <ForOthersNote race={race} />;
  if (needsMembership({ race, me })) {
    return <MembersOnly reason={gettext("Rated races are for members.")} />;
  }
  return (
    <PostForm
      class="enter"
      action={raceUrl(race.code)}
      onSubmit={isOver(race) ? submitInPlace : undefined}
    >
      {asksForRematch && <input type="hidden" name="rematch" />}
      <NameField />
      <button class="primary">{label}</button>
    </PostForm>
  );
}
