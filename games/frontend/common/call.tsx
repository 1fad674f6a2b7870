/** Calls someone to their round when their eyes are elsewhere: the tab's title, and a notification. */

import { useLayoutEffect, useState } from "preact/hooks";
import { find } from "@/emperor_site/frontend/dom.ts";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { useListener, useRerender } from "./hooks.ts";
import { recall, remember } from "./storage.ts";

/** A round in which the reader has a game to play. */
export interface Call {
  /** The event's. */
  name: string;
  round: number;
  is_final: boolean;
  /** Of the reader's race. */
  path: string;
}

/** For another of their tabs to say that it is in front. */
const OTHER_TABS_MS = 300;
/** Under this key, all tabs know the last round that the reader has heard of. */
const CALLED_TO = "called to";
const FIRST_PATH = location.pathname;

const permission = () =>
  isSecureContext && "Notification" in globalThis ? Notification.permission : "denied";

/**
 * A socket's frame sets it off, so it needs no ticking timer, which a background tab would hold up.
 * `isElsewhere` is for a page that does not go into the round by itself.
 */
export function useCall(call: Call | null, { isElsewhere = false } = {}) {
  useListener(document, "visibilitychange", useRerender());
  useTitlePrefix(call && (isElsewhere || document.hidden) ? `▶ ${headline(call)} · ` : "");

  useLayoutEffect(() => {
    if (!call) return;
    if (!document.hidden && document.hasFocus()) return remember(CALLED_TO, call.path);
    let shown: Promise<Notification | undefined> | undefined;
    const timer = setTimeout(() => {
      if (permission() !== "granted" || recall(CALLED_TO) === call.path) return;
      remember(CALLED_TO, call.path);
      shown = notify(call).catch(() => undefined);
    }, OTHER_TABS_MS);
    function withdraw() {
      clearTimeout(timer);
      shown?.then((notification) => notification?.close());
    }
    addEventListener("focus", withdraw);
    return () => {
      removeEventListener("focus", withdraw);
      withdraw();
    };
  }, [call?.path]);
}

const headline = ({ round, is_final }: Call) =>
  is_final
    ? gettext("The final has begun")
    : gettext("Round %(number)s has begun", { number: round });

/** It stays in front of whatever title the page sets meanwhile. */
function useTitlePrefix(prefix: string) {
  useLayoutEffect(() => {
    if (!prefix) return;
    const title = find("title");
    const observer = new MutationObserver(add);
    function add() {
      if (!title.textContent.includes(prefix)) title.textContent = prefix + title.textContent;
    }
    observer.observe(title, { childList: true, characterData: true, subtree: true });
    add();
    return () => {
      observer.disconnect();
      title.textContent = title.textContent.replace(prefix, "");
    };
  }, [prefix]);
}

async function notify(call: Call) {
  const { name, path } = call;
  const icon = document.querySelector<HTMLLinkElement>("link[rel=apple-touch-icon]")?.href;
  const options = { body: name, tag: path, icon };
  try {
    const notification = new Notification(headline(call), options);
    notification.onclick = () => focus();
    return notification;
  } catch {
    // On a phone, only the service worker can show one.
    const worker = await installWorker();
    const data = { path, paths: [path, location.pathname, FIRST_PATH] };
    await worker.showNotification(headline(call), { ...options, data });
    return (await worker.getNotifications({ tag: path }))[0];
  }
}

async function installWorker() {
  await navigator.serviceWorker.register("/worker.js");
  return navigator.serviceWorker.ready;
}

/** Asks for the browser's permission, which only a tap should. */
export function NotifyButton() {
  const [wasAsked, setAsked] = useState(false);
  const rerender = useRerender();
  async function ask() {
    setAsked(true);
    if (await Notification.requestPermission() === "granted") installWorker().catch(() => {});
    rerender();
  }
  if (permission() === "default") {
    return <button id="notify" onClick={ask}>{gettext("Notify me of my rounds")}</button>;
  }
  return wasAsked && (
    <p role="status">
      {permission() === "granted"
        ? gettext("You will be notified, as long as this tab stays open.")
        : gettext("This browser does not allow notifications from here.")}
    </p>
  );
}
