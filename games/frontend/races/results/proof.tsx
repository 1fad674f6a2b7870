/** The deal's seed, and the check that the deal was fixed before the race. */

// Browsers withhold `crypto.subtle` over plain HTTP, as on a home network.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { useLayoutEffect } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { SENTENCE_GAP } from "@/emperor_site/frontend/intl.ts";
import { SheetButton } from "../../common/dialog.tsx";
import { isGhost, nameOf } from "../../common/players.ts";
import { recall, remember } from "../../common/storage.ts";
import { isUnderWay } from "../scene.ts";
import type { RaceView } from "../view.ts";

const GRADES: Record<string, string> = {
  easy: gettext("Easy"),
  medium: gettext("Medium"),
  hard: gettext("Hard"),
};

/** A commitment proves something only if it was shown before the seed, so the first one is kept. */
export function useRememberCommitment(race: Api.Race) {
  const commitment = isUnderWay(race) && race.commitment;
  useLayoutEffect(() => {
    if (commitment && !recall(race.code, "sessionStorage")) {
      remember(race.code, commitment, "sessionStorage");
    }
  }, [commitment]);
}

export const VerifyButton = (view: RaceView) => (
  <SheetButton id="verify" label={gettext("Verify")} title={gettext("The deal")}>
    <Deal {...view} />
  </SheetButton>
);

function Deal({ race }: RaceView) {
  const { code, seed, deal_grade } = race;
  return (
    <>
      {seed !== null && <Proof race={race} />}
      <dl class="proof">
        <dt>{gettext("Seed")}</dt>
        <dd>
          {seed === null
            ? gettext("Secret until the day is over (UTC).")
            : <code id="seed" translate={false}>{seed}</code>}{" "}
          {race.seed_chosen && !race.standings.some(isGhost) && (
            <Chooser person={race.seed_chosen_by} />
          )}
        </dd>
        {deal_grade && (
          <>
            <dt>{gettext("Grade")}</dt>
            <dd>{GRADES[deal_grade]}</dd>
          </>
        )}
        <dt>{gettext("Commitment")}</dt>
        <dd>
          <code translate={false}>{race.commitment}</code>
        </dd>
      </dl>
      <a class="button" href={`/api/v1/races/${code}/record/`} download={`emperor-${code}.json`}>
        {gettext("Download record")}
      </a>
    </>
  );
}

const Chooser = ({ person }: { person: Api.Person | null }) => (
  <span>
    {person
      ? gettext("(chosen by %(name)s)", { name: nameOf(person) })
      : gettext("(chosen by a host)")}
  </span>
);

function Proof({ race: { code, seed, commitment } }: { race: Api.Race }) {
  const earlier = recall(code, "sessionStorage");
  const digest = bytesToHex(sha256(new TextEncoder().encode(`emperor/1/${seed}/commitment`)));
  if (digest === (earlier ?? commitment)) {
    return (
      <p id="proof" class="message">
        <b>{earlier ? gettext("The deal was never changed.") : gettext("The deal checks out.")}</b>
        {SENTENCE_GAP}
        {earlier
          ? gettext(
            "Checked in your browser: the seed matches the commitment that you were shown before the finish.",
          )
          : gettext("Checked in your browser: the seed matches the commitment.")}
      </p>
    );
  }
  return (
    <p id="proof" class="message fault">
      {earlier
        ? gettext("The seed does not match the commitment that you were shown before the finish.")
        : gettext("The seed does not match the commitment.")}
      {SENTENCE_GAP}
      {gettext("Download the record, and tell whoever runs this site.")}
    </p>
  );
}
