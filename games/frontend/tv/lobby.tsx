/** A race's lobby on the big screen: the way in, and who is here. */

import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { qrCodeUrl, site } from "../common/site.ts";
import { raceUrl } from "../common/urls.ts";
import { describeSeats, isFull } from "../races/seating.ts";
import { describeFormat } from "../races/terms.ts";
import type { RaceView } from "../races/view.ts";
import { Fitted } from "./fitted.tsx";
import { Caption, isTransparent } from "./frame.tsx";
import { useTurn } from "./in-turns.tsx";
import { Address, Invite } from "./invite.tsx";
import { People, type Tile, WALL } from "./people.tsx";
import { inTurn } from "./rotation.ts";

export function Lobby({ race }: RaceView) {
  const path = raceUrl(race.code);
  const tiles: Tile[] = [
    ...race.standings.map((person): Tile =>
      person.ready ? { person, state: "ready", note: gettext("Ready") } : { person }
    ),
    ...race.awaited.map((person): Tile => ({ person, state: "absent", note: gettext("Not here") })),
  ];
  return (
    <section class="gathering" aria-label={gettext("Lobby")}>
      {/* A stream's viewers are strangers, unless the host has listed the race. */}
      {(race.listed || !isTransparent()) && (
        <Invite
          title={isFull(race) ? gettext("Full. Scan to watch") : gettext("Scan to join")}
          qrCode={qrCodeUrl(path)}
          address={<Address url={site.url + path} />}
        />
      )}
      <div class="plate titled">
        <h2>
          <Fitted>{describeSeats(race)}</Fitted>
        </h2>
        <People id="names" tiles={inTurn(tiles, WALL, useTurn())} />
      </div>
      <Caption>{describeFormat(race)}</Caption>
    </section>
  );
}
