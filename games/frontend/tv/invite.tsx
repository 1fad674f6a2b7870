import type { ComponentChildren } from "preact";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { classes } from "../common/classes.ts";
import { withoutScheme } from "../common/urls.ts";
import { Fitted } from "./fitted.tsx";

interface InviteProps {
  title: string;
  qrCode: string;
  address: ComponentChildren;
  /** What to type at that address. */
  code?: ComponentChildren;
  small?: boolean;
}

/** The way in, on a card. */
export const Invite = ({ title, qrCode, address, code, small }: InviteProps) => (
  <div class={classes("invite", small && "small")}>
    <h2>
      <Fitted>{title}</Fitted>
    </h2>
    <img src={qrCode} alt={gettext("The link as a QR code")} />
    <p class="address">
      <Fitted>{address}</Fitted>
    </p>
    {code}
  </div>
);

/** A long one is broken between its parts, but not within an IP address or before a last slash. */
export const Address = ({ url }: { url: string }) => (
  <b class="url" translate={false}>
    {withoutScheme(url).split(/(?=\.\D|\/.)/).map((part, index) => [<wbr key={index} />, part])}
  </b>
);
