/** The panels of an event's page. */

import { gettext, ngettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { sentences } from "@/emperor_site/frontend/intl.ts";
import { ReportHere } from "@/games/features/moderation/frontend/live.tsx";
import {
  ChatLog,
  ChatSection,
  HeldBackNote,
  MessageForm,
  SignInToChat,
  useChat,
} from "@/games/frontend/chat/chat.tsx";
import { classes } from "@/games/frontend/common/classes.ts";
import { duration } from "@/games/frontend/common/format.ts";
import { Invitation } from "@/games/frontend/common/links.tsx";
import { includesPlayer } from "@/games/frontend/common/players.ts";
import { useReader } from "@/games/frontend/common/router.tsx";
import { site, variantName } from "@/games/frontend/common/site.ts";
import { SoundSwitch } from "@/games/frontend/common/sound-switch.tsx";
import { accountUrl, eventUrl } from "@/games/frontend/common/urls.ts";
import { KeptOutList, Seat } from "@/games/frontend/races/lobby/seats.tsx";
import { describeFormat } from "@/games/frontend/races/terms.ts";
import { useEventAction } from "./actions.ts";
import { MembersOnlyNote } from "./members-only-note.tsx";
import { KeepOutSpeaker, RemoveEntrant } from "./organiser.tsx";
import {
  type EventView,
  isInRound,
  isNear,
  isOrganiser,
  type LiveEvent,
  ownEntry,
  roundSettings,
} from "./state.ts";
import { useWholeList } from "./whole-list.tsx";
import { describeEntrants, describeNoEntrants, describeTeamScoring, shortCode } from "./words.ts";

export function EntrantsPanel(view: EventView) {
  const { event } = view;
  const act = useEventAction(event.code);
  const { is_member } = useReader();
  const { rows, showAll } = useWholeList(event, "entrants");
  // The reader first, where they would be hard to find.
  const isYou = ({ player }: Api.Entrant) => Number(player === event.you);
  const entrants = event.entrants.length < event.counts.entrants
    ? [...rows].sort((a, b) => isYou(b) - isYou(a))
    : rows;
  const keptOut = isOrganiser(event) ? event.kept_out : [];
  return (
    <section class="panel stack players" aria-labelledby="players">
      <h2 id="players">
        {gettext("Who is coming")} <small>{describeEntrants(view)}</small>
      </h2>
      <ReportInEvent event={event} />
      {!event.entrants.length && <p class="help">{describeNoEntrants(event)}</p>}
      {event.entrants.length + keptOut.length > 0 && (
        <div role="group" aria-labelledby="players" tabIndex={0}>
          <ol id="entrants" class="seats">
            {entrants.map((entrant) => (
              <Entrant key={entrant.player} {...view} entrant={entrant} />
            ))}
          </ol>
          <KeptOutList
            people={keptOut}
            letIn={(player) =>
              act("let-in", { player })}
          />
        </div>
      )}
      {showAll}
      {event.needs_approval && (
        <p class="help">{gettext("Newcomers wait until the organiser lets them in.")}</p>
      )}
      {ownEntry(event) && !is_member && <GuestNote />}
    </section>
  );
}

function Entrant({ entrant, ...view }: EventView & { entrant: Api.Entrant }) {
  const { event } = view;
  const isYou = entrant.player === event.you;
  const presence = entrant.there ? gettext("Here") : gettext("Not here");
  return (
    <Seat
      class={classes(isYou && "you", entrant.there && isNear(view) && "ready")}
      person={entrant}
      roles={[
        isYou && pgettext("role", "you"),
        [event.owner, ...event.organisers].includes(entrant.player) &&
        pgettext("role", "organiser"),
        entrant.team ?? false,
      ]}
      readiness={entrant.playing ? gettext("In the round") : isNear(view) ? presence : undefined}
    >
      {isOrganiser(event) && <RemoveEntrant code={event.code} person={entrant} />}
    </Seat>
  );
}

function GuestNote() {
  const links = {
    signup: <a href={accountUrl("signup")} />,
    link: <a href={accountUrl("guest/link")} />,
  };
  return (
    <p class="help">
      {gettext("Only this browser knows you.")} {site.may_sign_up
        ? gettextJsx(
          "<signup>Sign up</signup> to keep your points on any device, or <link>go on in another browser</link>.",
          links,
        )
        : gettextJsx("You can <link>go on in another browser</link>.", links)}
    </p>
  );
}

export const ReportInEvent = (
  { event, isInChat }: Pick<EventView, "event"> & { isInChat?: boolean },
) => (
  <ReportHere
    route={`events/${event.code}`}
    people={[...event.entrants, ...event.season, ...event.waiting]}
    messages={event.chat}
    event={isOrganiser(event) ? undefined : event}
    you={event.you}
    isInChat={isInChat}
  />
);

export function ChatPanel({ event }: EventView) {
  const { code, owner, you, reads_chat } = event;
  const act = useEventAction(code);
  const chat = useChat(event.chat, you);
  const isSignedIn = useReader().player !== null || you !== null;
  const button = (message: Api.Remark) => <KeepOutSpeaker code={code} person={message} />;
  return (
    <div class="panel chat-panel">
      <ChatSection>
        <ReportInEvent event={event} isInChat />
        {!reads_chat && <p class="help">{gettext("The chat is for those who are in the event.")}
        </p>}
        {reads_chat && (
          <>
            <ChatLog
              chat={chat}
              isHoldingBack={isInRound(event)}
              moderation={isOrganiser(event) ? { owner, button } : undefined}
            />
            {isSignedIn && !includesPlayer(event.kept_out, you) && (
              <MessageForm
                chat={chat}
                send={(text) => act("chat", { text })}
              />
            )}
            {isSignedIn ? isInRound(event) && <HeldBackNote /> : <SignInToChat />}
          </>
        )}
      </ChatSection>
    </div>
  );
}

/** Its QR code is loaded at once, and not when everyone comes back from a round. */
export function LinkPanel({ event }: EventView) {
  const { code } = event;
  const path = eventUrl(code);
  return (
    <Invitation
      title={gettext("The link")}
      label={gettext("Link to the event")}
      path={path}
      loading="eager"
    >
      <p>
        {gettextJsx("Or type %(code)s on the front page.", {
          code: <b id="short-code" translate={false}>{shortCode(event)}</b>,
        })}
      </p>
      <MembersOnlyNote />
      <p class="help">
        {gettextJsx(
          "It never changes, so the <qr>QR code</qr> can go on a poster. For a room there is the <tv>big screen</tv>.",
          {
            qr: <a href={`${path}qr.svg`} download={`emperor-${code}.svg`} />,
            tv: <a href={`${path}tv/`} target="_blank" />,
          },
        )}
      </p>
    </Invitation>
  );
}

function describeRounds(event: LiveEvent) {
  const { rounds, pause } = event;
  const variant = variantName(roundSettings(event).variant);
  if (rounds === 1) return gettext("1 round of %(variant)s.", { variant });
  if (pause === null) {
    return ngettext(
      "%(count)s round of %(variant)s. The organiser starts each.",
      "%(count)s rounds of %(variant)s. The organiser starts each.",
      rounds,
      { variant },
    );
  }
  return ngettext(
    "%(count)s round of %(variant)s, with %(time)s between them.",
    "%(count)s rounds of %(variant)s, with %(time)s between them.",
    rounds,
    { variant, time: duration(pause) },
  );
}

export function RulesPanel({ event }: EventView) {
  const act = useEventAction(event.code);
  const settings = roundSettings(event);
  // The lesson is not one of the event's pages, and joining again counts as being there for a while.
  async function leaveForLesson(click: MouseEvent) {
    if (!ownEntry(event) || click.ctrlKey || click.metaKey) return;
    click.preventDefault();
    await act("join");
    location.assign("/learn/");
  }
  return (
    <section class="panel stack rules" aria-labelledby="terms">
      <h2 id="terms">
        {gettext("How it goes")}{" "}
        <small>
          <a href="/learn/" onClick={leaveForLesson}>
            {gettext("New to it? Learn in two minutes")}
          </a>
        </small>
      </h2>
      <ul class="terms">
        <li>
          {sentences(
            describeRounds(event),
            event.final === null ? gettext("Most points wins.") : ngettext(
              "Then the best %(count)s on points plays a final, which decides the first places.",
              "Then the best %(count)s on points play a final, which decides the first places.",
              event.final,
            ),
            settings.rated && gettext("The rounds are rated."),
          )}
        </li>
        <li>{describeFormat(settings)}</li>
        {event.teams.length > 0 && <li>{describeTeamScoring(event)}</li>}
        <li>
          {gettext(
            "A round seats whoever has this page open, or has just joined or played. Come late, and you play the next.",
          )}
        </li>
      </ul>
      <SoundSwitch />
    </section>
  );
}
