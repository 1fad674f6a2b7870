/** The rules of this race, in the lobby. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { FULL_STOP, labels, SENTENCE_GAP, sentences } from "@/emperor_site/frontend/intl.ts";
import { duration, isSprint } from "../../common/format.ts";
import { isGhost, isMixed, nameOf } from "../../common/players.ts";
import { site } from "../../common/site.ts";
import { ratedApart } from "../notes.tsx";
import { isPractice, isSolo } from "../scene.ts";
import { arrangementsOf, describeFormat, formatName } from "../terms.ts";
import type { RaceView } from "../view.ts";

const GRADES: Record<string, string> = {
  easy: gettext("It is graded easy."),
  medium: gettext("It is graded medium."),
  hard: gettext("It is graded hard."),
};

const SPRINT_GRADES: Record<string, string> = {
  easy: gettext("It is easy: the obvious moves get there."),
  medium: gettext("It is medium: the obvious moves get stuck, so plan ahead."),
  hard: gettext("It is hard: only the best play gets there."),
};

function describeGrade(race: Api.Race) {
  const { grade, deal_grade } = race;
  return deal_grade && sentences(
    (isSprint(race) ? SPRINT_GRADES : GRADES)[deal_grade],
    grade !== null && grade !== deal_grade &&
      gettext("That is the nearest grade that was found for this finish line."),
  );
}

export function Rules({ race }: RaceView) {
  const { options } = site;
  const [variant, variantMeaning] = options.variant[race.variant];
  const worryingBack = race.worry_back && gettext("A card may come back from a foundation.");
  const hasGhosts = race.standings.some(isGhost);
  const chooser = race.seed_chosen_by;
  return (
    <>
      <p class="lead">{describeFormat(race)}</p>
      <ul class="terms">
        <Rule is={[formatName(race), describeWinning(race)]} />
        {(race.restarts || isPractice(race)) && (
          <li>
            {gettextJsx(
              "<b>Starting over.</b> Go back to the deal at any time. The clock runs on, and your best stands.",
            )}
          </li>
        )}
        {race.together && (
          <li>
            {gettextJsx(
              "<b>Together.</b> Everyone plays one shared board, and anyone can end the game.",
            )}
          </li>
        )}
        {race.rated && <Rule is={[gettext("Rated"), describeRating()]} />}
        {isMixed(race) && <Rule is={[gettext("Programs"), describePrograms(race)]} />}
        <Rule is={[variant, sentences(variantMeaning, worryingBack)]} />
        <Rule is={options.undo[race.undo]} />
        <Rule is={options.watch[race.watch]} />
        {race.winnable && (
          <li>
            {gettextJsx("<b>Winnable deal.</b> A solver has reached the finish line.")}
            {SENTENCE_GAP}
            {describeGrade(race)}
          </li>
        )}
        {hasGhosts && (
          <li>
            {gettextJsx(
              "<b>Ghosts.</b> Games already played on this deal are replayed at their real pace.",
            )}
          </li>
        )}
        {race.seed_chosen && !hasGhosts && (
          <li>
            {chooser
              ? gettextJsx("<b>Chosen seed.</b> %(name)s picked this deal, and may know it.", {
                name: nameOf(chooser),
              })
              : gettextJsx("<b>Chosen seed.</b> Someone picked this deal, and may know it.")}
          </li>
        )}
        {!race.seed_chosen && (
          <li>{gettextJsx("<b>Secret deal.</b> Nobody has seen it, not even the host.")}</li>
        )}
      </ul>
      <p class="help">{labels(...arrangementsOf(race))}</p>
      <a class="button" href="/rules/" target="_blank">{gettext("How to play")}</a>
      {race.commitment && (
        <details class="help">
          <summary>{gettext("Verify")}</summary>
          {gettextJsx(
            "<code>%(commitment)s</code> fixes the deal. The results check it against the seed.",
            {
              commitment: race.commitment,
            },
          )}
        </details>
      )}
    </>
  );
}

/** A run-in heading, and the sentences that explain it. */
const Rule = ({ is: [name, meaning] }: { is: [name: string, meaning: string] }) => (
  <li>
    <strong>
      <span>{name}</span>
      {FULL_STOP}
    </strong>
    {SENTENCE_GAP}
    <span>{meaning}</span>
  </li>
);

function describeWinning(race: Api.Race) {
  if (race.together) return gettext("Get as many cards as you can onto the foundations.");
  const scoring = gettext("Most cards on the foundations wins, then whoever got there first.");
  if (isSolo(race)) return scoring;
  return sentences(
    scoring,
    describeGrace(race),
    race.idle_limit !== null &&
      gettext("If nobody moves for %(time)s, those still playing are stopped.", {
        time: duration(race.idle_limit),
      }),
  );
}

function describeGrace(race: Api.Race) {
  if (race.grace === null) {
    return gettext("After a win, the rest play on until the clock runs out.");
  }
  if (race.grace === 0) return gettext("The first win ends the race.");
  const time = duration(race.grace);
  return isSprint(race)
    ? gettext("Once a person crosses the line, the rest get %(time)s at most.", { time })
    : gettext("Once someone has all 104, the rest get %(time)s at most.", { time });
}

const describePrograms = (race: Api.Race) =>
  sentences(gettext("A program’s win does not cut anyone’s time."), ratedApart(race));

const describeRating = () =>
  ngettext(
    "For members only. With a finish line of %(count)s card or more, your place counts, even if you stop early. Nothing is gained from a rival who does not play, and little from a new one or one you have just raced.",
    "For members only. With a finish line of %(count)s cards or more, your place counts, even if you stop early. Nothing is gained from a rival who does not play, and little from a new one or one you have just raced.",
    site.lowest_rated_target,
  );
