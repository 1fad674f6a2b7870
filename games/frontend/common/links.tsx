/** Links that the reader sends to others. */

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { copy } from "@/emperor_site/frontend/clipboard.ts";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { useNotifier } from "./notices.tsx";
import { qrCodeUrl, site } from "./site.ts";

export function CopyLink({ id, label, url }: { id: string; label: string; url: string }) {
  const { notify } = useNotifier();
  const field = useRef<HTMLInputElement>(null);
  const copyLink = async () =>
    notify(
      await copy(field.current!)
        ? gettext("Link copied.")
        : gettext("The link is selected. Copy it from there."),
    );
  return (
    <div class="link">
      <input ref={field} id={id} aria-label={label} value={url} readonly />
      <button onClick={copyLink}>{gettext("Copy")}</button>
    </div>
  );
}

interface InvitationProps {
  title: string;
  label: string;
  /** The race's or the event's. */
  path: string;
  /** When to load the QR code. */
  loading?: "lazy" | "eager";
  children: ComponentChildren;
}

export function Invitation({ title, label, path, loading = "lazy", children }: InvitationProps) {
  return (
    <section class="panel invitation" aria-labelledby="invite">
      <div class="stack">
        <h2 id="invite">{title}</h2>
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
      <img
        src={qrCodeUrl(path)}
        alt={gettext("The link as a QR code")}
        width="148"
        height="148"
        loading={loading}
      />
    </section>
  );
}
