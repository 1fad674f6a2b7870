/** Short messages at the foot of the screen. */

import { type ComponentChildren, createContext, createPortal } from "preact";
import { useContext, useMemo, useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { useHasLasted, useTimeout } from "./hooks.ts";

const SHOWN_MS = 4000;
const SLOW_MS = 3000;

interface Notifier {
  /** Shows a line for a few seconds, in place of the last one. */
  notify(text: string): void;
  /** Hides a line, if it is still shown. */
  withdraw(text: string): void;
  setArea(area: HTMLElement | null): void;
}

const NotifierContext = createContext<Notifier>(null!);
const TextContext = createContext("");
const AreaContext = createContext<HTMLElement | null>(null);

export const useNotifier = () => useContext(NotifierContext);
export const useNoticeText = () => useContext(TextContext);

export function NoticeProvider({ children }: { children: ComponentChildren }) {
  const [notice, setNotice] = useState<{ text: string } | null>(null);
  const [area, setArea] = useState<HTMLElement | null>(null);
  useTimeout(() => setNotice(null), notice && SHOWN_MS, notice);
  const notifier = useMemo((): Notifier => ({
    notify: (text) => setNotice({ text }),
    withdraw: (text) => setNotice((shown) => shown?.text === text ? null : shown),
    setArea,
  }), []);
  return (
    <NotifierContext value={notifier}>
      <AreaContext value={area}>
        <TextContext value={notice?.text ?? ""}>{children}</TextContext>
      </AreaContext>
    </NotifierContext>
  );
}

/** The page's one live region for notices. */
export function NoticeArea({ children }: { children: ComponentChildren }) {
  return (
    <div class="notices" role="status" ref={useNotifier().setArea}>
      {children}
      <p id="notice">{useNoticeText()}</p>
    </div>
  );
}

/** Shows its children in the notice area, from anywhere in the page. */
export function InNoticeArea({ children }: { children: ComponentChildren }) {
  const area = useContext(AreaContext);
  return area && createPortal(children, area);
}

/** The styles show one of the two texts, by a class that `Link` sets on the body. */
export const Reconnecting = () => (
  <>
    <span class="if-blocked">
      {gettextJsx(
        "WebSockets are not getting through. Try another network. Whoever runs this site can find the cause with <code>emperor doctor</code>: its proxy must pass on <code>Upgrade</code>.",
      )}
    </span>
    <span class="unless-blocked">{gettext("Reconnecting…")}</span>
  </>
);

/** Shown while a page's socket is down. */
export const OfflineNotice = ({ children }: { children?: ComponentChildren }) => (
  <p class="offline">
    <Reconnecting /> {children}
  </p>
);

/** Stands in for a page until its socket's first snapshot. */
export function Loading() {
  const isSlow = useHasLasted(true, SLOW_MS);
  return (
    <div class="outcome loading" role="status">
      <p>{isSlow ? <Reconnecting /> : gettext("Setting the table…")}</p>
    </div>
  );
}
