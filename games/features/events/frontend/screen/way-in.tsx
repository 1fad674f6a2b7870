/** How to join. Whoever knows that can also chat, so it is not for a stream. */

import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { qrCodeUrl, site } from "@/games/frontend/common/site.ts";
import { eventUrl } from "@/games/frontend/common/urls.ts";
import { isTransparent } from "@/games/frontend/tv/frame.tsx";
import { Address, Invite } from "@/games/frontend/tv/invite.tsx";
import type { EventView } from "../state.ts";
import { shortCode } from "../words.ts";
import type { JoinLink } from "./join-link.ts";

const ShortCode = ({ event }: EventView) => (
  <b class="short-code" translate={false}>{shortCode(event)}</b>
);

type WayInProps = EventView & { joinLink: JoinLink | null; small?: boolean };

function titleOf({ event }: EventView, joinLink: JoinLink | null) {
  if (event.is_full) return gettext("Full. Scan to watch");
  return site.may_be_guest || joinLink ? gettext("Scan to join") : gettext("For members");
}

export const WayIn = ({ joinLink, small, ...view }: WayInProps) =>
  !isTransparent() && (
    <Invite
      title={titleOf(view, joinLink)}
      qrCode={joinLink?.qr_code ?? qrCodeUrl(eventUrl(view.event.code))}
      address={gettextJsx("Or type this code at %(address)s", {
        address: <Address url={site.url} />,
      })}
      code={<ShortCode {...view} />}
      small={small}
    />
  );

/** For latecomers, where there is room for only a line. */
export const WayInLine = (view: EventView) => {
  const values = { code: <ShortCode {...view} />, address: <Address url={site.url} /> };
  return site.may_be_guest
    ? gettextJsx("To play in the next round, type %(code)s at %(address)s.", values)
    : gettextJsx("To play in the next round, sign in at %(address)s and type %(code)s.", values);
};

/** The event's own link and code make no account. */
export function describeWayToAnAccount(joinLink: JoinLink | null) {
  if (site.may_be_guest || isTransparent()) return false;
  return joinLink
    ? gettextJsx("No account and no camera? Sign up at %(address)s", {
      address: <Address url={joinLink.address} />,
    })
    : gettext("No account yet? Ask the organiser for the join link.");
}
