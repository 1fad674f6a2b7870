import type { ComponentChildren } from "preact";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { sentences } from "@/emperor_site/frontend/intl.ts";
import { SheetButton } from "../common/dialog.tsx";
import { CopyLink } from "../common/links.tsx";
import { PostForm } from "../common/post-form.tsx";
import { site } from "../common/site.ts";
import { raceUrl } from "../common/urls.ts";
import type { RaceView } from "../races/view.ts";

/** The link that lets anyone race the ghosts of a finished race. */
export function ChallengeButton(
  { race, me, children }: RaceView & { children: ComponentChildren },
) {
  const path = `${raceUrl(race.code)}ghosts/`;
  return (
    <SheetButton id="ghosts" label={gettext("Challenge")} title={gettext("Challenge a friend")}>
      <p>
        {sentences(
          gettext("They play this deal against a ghost of each game here."),
          race.seed === null && gettext("Today they must finish their own try first."),
        )}
      </p>
      <CopyLink id="challenge" label={gettext("Challenge link")} url={site.url + path} />
      {children}
      {me.may_play && (
        <PostForm class="buttons" action={path}>
          <button>{gettext("Race the ghosts yourself")}</button>
        </PostForm>
      )}
    </SheetButton>
  );
}
