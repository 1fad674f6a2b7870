/** Links that the reader sends to others. */

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { copy } from "@/emperor_site/frontend/clipboard.ts";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { classes } from "./classes.ts";
import { type OpenState, SheetButton } from "./dialog.tsx";
import { useNotifier } from "./notices.tsx";
import { qrCodeUrl, site } from "./site.ts";

/** It answers in place, as a sheet would cover a notice. */
export function CopyLink({ id, label, url }: { id: string; label: string; url: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState("");
  const copyLink = async () =>
    setOutcome(
      await copy(field.current!)
        ? gettext("Link copied.")
        : gettext("The link is selected. Copy it from there."),
    );
  return (
    <div>
      <div class="link">
        <input ref={field} id={id} aria-label={label} value={url} readonly />
        <button onClick={copyLink}>{gettext("Copy")}</button>
      </div>
      <p class="help" role="status">{outcome}</p>
    </div>
  );
}

export const QrCode = ({ path }: { path: string }) => (
  <img
    class="qr-code"
    src={qrCodeUrl(path)}
    alt={gettext("The link as a QR code")}
    width="148"
    height="148"
    loading="lazy"
  />
);

interface InvitationProps {
  label: string;
  /** The race's or the event's. */
  path: string;
  children: ComponentChildren;
}

/** Every way to pass a link on. Its children are those that only a race or an event has. */
export function Invitation({ label, path, children }: InvitationProps) {
  return (
    <div class="stack invitation">
      <QrCode path={path} />
      <CopyLink id="invitation" label={label} url={site.url + path} />
      {site.link_is_local && (
        <p class="message">
          {gettextJsx(
            "This link works only on this computer. For friends on your network, run <code>emperor serve --host 0.0.0.0</code>.",
          )}
        </p>
      )}
      {site.link_is_elsewhere && (
        <p class="message">
          {gettextJsx(
            "This link is for the server’s own network. For the address that you came by, whoever runs it must set <code>EMPEROR_URL</code>.",
          )}
        </p>
      )}
      {children}
    </div>
  );
}

/** A phone has its own sheet for sharing, though not over plain HTTP. */
const canShare = () => "share" in navigator && matchMedia("(pointer: coarse)").matches;

/** Shares or copies the link in one tap. The whole `Invitation` is a tap away. */
export function InviteBar({ isPrimary, ...invitation }: InvitationProps & { isPrimary?: boolean }) {
  const { notify } = useNotifier();
  const field = useRef<HTMLInputElement>(null);
  const [isOpen, setOpen] = useState(false);
  const url = site.url + invitation.path;

  function share() {
    navigator.share({ url }).catch(({ name }) => name === "AbortError" || setOpen(true));
  }

  async function copyLink({ currentTarget }: Event) {
    const isCopied = await copy(field.current!);
    (currentTarget as HTMLElement).focus();
    if (isCopied) notify(gettext("Link copied."));
    // The sheet says why friends could not use such a link.
    if (!isCopied || site.link_is_local || site.link_is_elsewhere) setOpen(true);
  }

  return (
    <div class="invite-bar">
      <input ref={field} class="unseen" aria-hidden="true" tabIndex={-1} value={url} readonly />
      <button
        class={classes("icon", canShare() ? "share-link" : "copy-link", isPrimary && "primary")}
        onClick={canShare() ? share : copyLink}
      >
        {canShare() ? gettext("Share link") : gettext("Copy link")}
      </button>
      <InviteButton {...invitation} state={[isOpen, setOpen]} />
    </div>
  );
}

export const InviteButton = ({ state, ...invitation }: InvitationProps & { state?: OpenState }) => (
  <SheetButton
    id="invite"
    class="more-ways"
    label={gettext("Invite")}
    title={gettext("Invite friends")}
    state={state}
  >
    <Invitation {...invitation} />
  </SheetButton>
);
