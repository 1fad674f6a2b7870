/** How to join. Whoever knows that can also chat, so it is not for a stream. */

import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { qrCodeUrl, site } from "@/games/frontend/common/site.ts";
import { eventUrl, withoutScheme } from "@/games/frontend/common/urls.ts";
import { isTransparent } from "@/games/frontend/tv/parts.tsx";
import type { EventView } from "../state.ts";
import { shortCode } from "../words.ts";
import { Fitted } from "./fitted.tsx";
import type { JoinLink } from "./join-link.ts";

const ShortCode = ({ event }: EventView) => (
  <b class="short-code" translate={false}>{shortCode(event)}</b>
);

type WayInProps = EventView & { joinLink: JoinLink | null; small?: boolean };

export const WayIn = ({ joinLink, small = false, ...view }: WayInProps) =>
  !isTransparent() && (
    <div class={small ? "plate way-in small" : "plate way-in"}>
      <h2>{site.may_be_guest || joinLink ? gettext("Scan to join") : gettext("For members")}</h2>
      <img
        src={joinLink?.qr_code ?? qrCodeUrl(eventUrl(view.event.code))}
        alt={gettext("The link as a QR code")}
      />
      <p>{gettext("Or type the code at this address:")}</p>
      <p class="address" translate={false}>
        <Fitted text={withoutScheme(site.url)} largest={small ? 1.4 : 2.2} />
      </p>
      <ShortCode {...view} />
    </div>
  );

/** For latecomers, where there is room for only a line. */
export const WayInLine = (view: EventView) => {
  const values = {
    code: <ShortCode {...view} />,
    address: <b translate={false}>{withoutScheme(site.url)}</b>,
  };
  return site.may_be_guest
    ? gettextJsx("To play in the next round, type %(code)s at %(address)s.", values)
    : gettextJsx("To play in the next round, sign in at %(address)s and type %(code)s.", values);
};

/** The event's own link and code make no account. */
export function describeWayToAnAccount(joinLink: JoinLink | null) {
  if (site.may_be_guest || isTransparent()) return false;
  return joinLink
    ? gettext("No account and no camera? Sign up at %(address)s", {
      address: withoutScheme(joinLink.address),
    })
    : gettext("No account yet? Ask the organiser for the join link.");
}
