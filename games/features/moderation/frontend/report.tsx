/** Asking the moderators to look at someone's game, chat message or name. */

import type { TargetedSubmitEvent } from "preact";
import { useState } from "preact/hooks";
import { gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { Dialog } from "@/games/frontend/common/dialog.tsx";
import { type Named, nameOf } from "@/games/frontend/common/players.ts";
import { accountUrl, playerUrl } from "@/games/frontend/common/urls.ts";
import { request } from "@/games/frontend/live/api.ts";

const LONGEST_REASON = 500;

export interface Subject {
  kind: "game" | "message" | "name" | "event";
  /** A message's words, or which game or which part of an event it is. */
  detail?: string;
  route: string;
  body?: object;
}

export interface Suspect extends Named {
  player: string;
  subjects: Subject[];
  /** Whether their games are to be found on their profile, and not here. */
  games_elsewhere?: boolean;
}

export interface ReportProps {
  /** The first of them, and the first of their subjects, are chosen to begin with. */
  people: Suspect[];
  reader: { player: string | null; may_play: boolean };
}

export function ReportButton(props: ReportProps) {
  // The choices stand still while the dialog is open, whatever is said or removed meanwhile.
  const [offered, setOffered] = useState<Suspect[] | null>(null);
  return (
    <>
      {props.people.length > 0 && (
        <button
          type="button"
          class="quiet report"
          onClick={() => setOffered(props.people)}
        >
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d="M6 21V4h12l-3 4.5 3 4.5H6" />
          </svg>
          <span>{pgettext("button", "Report")}</span>
        </button>
      )}
      {offered && (
        <Dialog id="report" onClose={() => setOffered(null)}>
          {props.reader.player === null
            ? <SignInFirst mayBeGuest={props.reader.may_play} />
            : <ReportForm people={offered} onCancel={() => setOffered(null)} />}
        </Dialog>
      )}
    </>
  );
}

const Title = () => <h2 id="report-title">{gettext("Report to the moderators")}</h2>;

function SignInFirst({ mayBeGuest }: { mayBeGuest: boolean }) {
  const here = location.pathname + location.search;
  const links = {
    login: <a href={accountUrl("login", here)} />,
    guest: <a href={accountUrl("guest", here)} />,
  };
  return (
    <form class="stack" method="dialog">
      <Title />
      <p>
        {mayBeGuest
          ? gettextJsx("<guest>Give a name</guest> or <login>sign in</login> to report.", links)
          : gettextJsx("<login>Sign in</login> to report.", links)}
      </p>
      <button>{gettext("Close")}</button>
    </form>
  );
}

function ReportForm({ people, onCancel }: { people: Suspect[]; onCancel(): void }) {
  const [subject, setSubject] = useState(people[0].subjects[0]);
  const person = people.find(({ subjects }) => subjects.includes(subject))!;
  const [fault, setFault] = useState<string | null>(null);
  const [receipt, setReceipt] = useState<Api.Receipt>();

  async function send(event: TargetedSubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const body = { ...subject.body, reason: new FormData(event.currentTarget).get("reason") };
    const { answer, refusal } = await request<Api.Receipt>("POST", subject.route, body);
    setFault(refusal ? refusal.fields?.reason?.[0] ?? refusal.message : null);
    setReceipt(answer);
  }

  if (receipt) {
    return (
      <form key="sent" class="stack" method="dialog">
        <Title />
        <p id="receipt">
          {receipt.repeated
            ? gettext("You had already reported that. It is still with the moderators.")
            : gettext("Your report is with the moderators.")}
        </p>
        <button ref={(button) => button?.focus()} aria-describedby="receipt">
          {gettext("Close")}
        </button>
      </form>
    );
  }
  const needsReason = subject.kind === "game";
  return (
    <form class="stack" onSubmit={send}>
      <Title />
      <div class="field">
        <label for="reported">{pgettext("a report", "About")}</label>
        <select
          id="reported"
          value={person.player}
          onChange={({ currentTarget }) =>
            setSubject(people[currentTarget.selectedIndex].subjects[0])}
        >
          {people.map((one) => <option key={one.player} value={one.player}>{nameOf(one)}</option>)}
        </select>
      </div>
      <fieldset class="field options subjects">
        <legend>{gettext("What to report")}</legend>
        <div key={person.player}>
          {person.subjects.map((one, index) => (
            <label key={index}>
              <input
                type="radio"
                name="subject"
                checked={one === subject}
                onChange={() => setSubject(one)}
              />
              <span>{describe(one)}</span>
            </label>
          ))}
        </div>
        {person.games_elsewhere && (
          <p class="help">
            {gettextJsx("To report a game, open <a>their profile</a>.", {
              a: <a href={playerUrl(person.player)} />,
            })}
          </p>
        )}
      </fieldset>
      <div class="field">
        <label for="reason">{needsReason ? gettext("Reason") : gettext("Reason (optional)")}</label>
        <input
          id="reason"
          name="reason"
          maxLength={LONGEST_REASON}
          autocomplete="off"
          required={needsReason}
        />
      </div>
      <p class="help">
        {gettext("A moderator will look at it. The player is not told who reported.")}
      </p>
      <p class="message fault" role="alert">{fault}</p>
      <div class="buttons">
        <button class="primary">{gettext("Send report")}</button>
        <button type="button" onClick={onCancel}>{gettext("Cancel")}</button>
      </div>
    </form>
  );
}

function describe({ kind, detail }: Subject) {
  if (kind === "name") return gettext("Their name");
  if (kind === "event") return detail;
  if (kind === "game") return detail ?? gettext("Their game");
  return (
    <q>
      <bdi>{detail}</bdi>
    </q>
  );
}
