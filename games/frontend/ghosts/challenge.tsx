import type { ComponentChildren } from "preact";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { sentences } from "@/emperor_site/frontend/intl.ts";
import { CopyLink } from "../common/links.tsx";
import { PostForm } from "../common/post-form.tsx";
import { site } from "../common/site.ts";
import { raceUrl } from "../common/urls.ts";
import type { RaceView } from "../races/view.ts";

/** The link that lets anyone race the ghosts of a finished race. */
export function ChallengePanel({ race, me, children }: RaceView & { children: ComponentChildren }) {
  const path = `${raceUrl(race.code)}ghosts/`;
  return (
    <section class="panel stack" aria-labelledby="challenge-title">
      <h2 id="challenge-title">{gettext("Challenge a friend")}</h2>
      {children}
      <p class="help">
        {sentences(
          gettext(
            "Whoever opens this link plays the same deal against a ghost of each game here, at its real pace.",
          ),
          site.may_be_guest && gettext("They need no account."),
          race.seed === null && gettext("Today they must finish their own try first."),
        )}
      </p>
      <CopyLink id="challenge" label={gettext("Challenge link")} url={site.url + path} />
      {me.may_play && (
        <PostForm class="buttons" action={path}>
          <button>{gettext("Race the ghosts yourself")}</button>
        </PostForm>
      )}
    </section>
  );
}
