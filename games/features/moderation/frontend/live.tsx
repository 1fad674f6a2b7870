/** The Report buttons of a race's and an event's page. Each offers all that the page shows. */

import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { isBot, isFormer, isOwn, type Named } from "@/games/frontend/common/players.ts";
import { useReader } from "@/games/frontend/common/router.tsx";
import type { RaceView } from "@/games/frontend/races/view.ts";
import { ReportButton, type Subject, type Suspect } from "./report.tsx";

type EventWords = Pick<Api.Event, "name" | "description" | "teams" | "message">;

interface PlaceProps {
  /** The route of the race or the event. */
  route: string;
  people: (Named & { player: string })[];
  /** Those of them whose game can be reported. */
  finishers?: string[];
  messages: Api.Remark[];
  /** The event itself, unless it is the reader's own. */
  event?: EventWords;
  /** The reader's key here. */
  you: string | null;
  /** The chat's button begins with the latest message, and is there only if there is one. */
  isInChat?: boolean;
}

export function ReportHere(props: PlaceProps) {
  const { route, people, finishers, messages, event, you, isInChat } = props;
  const reader = useReader();
  const isOther = (person: PlaceProps["people"][number]) =>
    !isBot(person) && !person.level && !isFormer(person) &&
    ![you, reader.player].includes(person.player);
  const said = messages.filter(isOther).reverse();

  function subjectsOf(player: string): Subject[] {
    const body = { player };
    const game: Subject[] = finishers?.includes(player)
      ? [{ kind: "game", route: `${route}/report/`, body }]
      : [];
    const name: Subject = { kind: "name", route: `${route}/report-name/`, body };
    const own = said.filter((message) => message.player === player).map(
      ({ id, text }): Subject => ({
        kind: "message",
        detail: text,
        route: `${route}/chat/${id}/report/`,
      }),
    );
    return isInChat ? [...own, ...game, name] : [...game, name, ...own];
  }

  // A seat's name goes before a message's, as it does on the server.
  const others = people.filter(isOther);
  const keys = (isInChat ? [...said, ...others] : [...others, ...said]).map(({ player }) => player);
  const suspects = [...new Set(keys)].map((key): Suspect => ({
    ...[...others, ...said].find(({ player }) => player === key)!,
    subjects: subjectsOf(key),
  }));
  if (event) {
    const name = gettext("The event “%(name)s”", { name: event.name });
    suspects.push({ player: "", name, subjects: wordsOf(event, route) });
  }
  return <ReportButton people={isInChat && !said.length ? [] : suspects} reader={reader} />;
}

function wordsOf({ description, teams, message }: EventWords, route: string): Subject[] {
  const part = (detail: string, body: object): Subject => ({
    kind: "event",
    detail,
    route: `${route}/report/`,
    body,
  });
  const pinned: Subject[] = message
    ? [{ kind: "message", detail: message.text, route: `${route}/chat/${message.id}/report/` }]
    : [];
  return [
    part(gettext("Its name"), { about: "name" }),
    ...description ? [part(gettext("Its description"), { about: "description" })] : [],
    ...pinned,
    ...teams.map((team) =>
      part(gettext("The team “%(name)s”", { name: team }), { about: "team", team })
    ),
  ];
}

export function ReportInRace({ isInChat, ...view }: RaceView & { isInChat?: boolean }) {
  const { race, you, sealed, messages, earlierMessages } = view;
  const hasResults = race.status === "finished" && !sealed;
  const games = race.standings.filter((row) =>
    hasResults && row.status !== "voided" && !isOwn(row, race, you)
  );
  return (
    <ReportHere
      route={`races/${race.code}`}
      people={[...race.standings, ...race.awaited, ...race.applicants]}
      finishers={games.map(({ player }) => player)}
      messages={[...earlierMessages, ...messages]}
      you={you}
      isInChat={isInChat}
    />
  );
}
