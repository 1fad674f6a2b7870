/**
 * Mounts a live page, and goes from one race or event to another without a page load. Each visit
 * is a new tree of components, so its sockets, timers and listeners end with it.
 */

import { type ComponentType, createContext, render } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { find, findAll, readJson } from "@/emperor_site/frontend/dom.ts";
import { NoticeProvider } from "./notices.tsx";

/** Whoever is at this browser. `live_context` in live_page.py writes it. */
export interface Reader {
  /** Null for a visitor who is not signed in. */
  player: string | null;
  name: string;
  is_member: boolean;
  /** Not signed in, or a guest who has not chosen a name. */
  is_nameless: boolean;
  /** Has yet to finish a game. */
  is_newcomer: boolean;
  may_play: boolean;
}

interface Visit {
  reader: Reader;
  /** What the socket will send first. Null after `navigate`, when the page waits for the socket. */
  snapshot: unknown;
  /** Django's messages. */
  flashes: { text: string; isFault: boolean }[];
}

/** From an address such as /r/<code>/ for a race, or /e/<code>/tv/ for an event's big screen. */
export interface Route {
  section: string;
  code: string;
}

const VisitContext = createContext<Visit>(null!);
export const useVisit = () => useContext(VisitContext);
export const useReader = () => useVisit().reader;

export const readVisit = (page: Document): Visit => ({
  reader: readJson("reader", page),
  snapshot: readJson("snapshot", page),
  flashes: findAll("main > .message", page)
    .map(({ textContent, classList }) => ({
      text: textContent,
      isFault: classList.contains("fault"),
    })),
});

let show: (visit?: Visit) => void;

/** Puts `App` in the place of the server's `<main>`. */
export function mount(App: ComponentType<Route>) {
  const first = readVisit(document);
  const root = Object.assign(document.createElement("div"), { id: "app" });
  let { reader } = first;
  let shownPath = "";
  let visits = 0;

  show = (visit = { reader, snapshot: null, flashes: [] }) => {
    reader = visit.reader;
    shownPath = location.pathname;
    const [, section, code] = shownPath.split("/");
    render(
      <VisitContext key={++visits} value={visit}>
        <NoticeProvider>
          <App section={section} code={code} />
        </NoticeProvider>
      </VisitContext>,
      root,
    );
    if (visits > 1) resetPageAround();
  };
  addEventListener("popstate", () => location.pathname === shownPath || show());

  keepingTypedName(() => {
    find("main").replaceWith(root);
    show(first);
  });
}

/** A newcomer may have begun to type into the server's form before this script arrived. */
function keepingTypedName(replaceForm: () => void) {
  const findField = () => document.querySelector<HTMLInputElement>(".enter [name=name]");
  const old = findField();
  const hadFocus = old === document.activeElement;
  replaceForm();
  const fresh = findField();
  if (!old || !fresh) return;
  fresh.value = old.value;
  if (hadFocus) fresh.focus();
}

function resetPageAround() {
  scrollTo(0, 0);
  for (const link of findAll<HTMLAnchorElement>('.site-user a[href*="?next="]')) {
    link.search = String(new URLSearchParams({ next: location.pathname + location.search }));
  }
}

/** Shows another race or event. With `visit`, it starts from what the server has sent for it. */
export function navigate(
  url: string,
  { replace = false, visit = undefined as Visit | undefined } = {},
) {
  history[replace ? "replaceState" : "pushState"](null, "", url);
  queueMicrotask(() => show(visit)); // not in the middle of a render, if an effect has called
}

/**
 * Leaves for `url` as soon as there is one, and once `before` is done. Every move between an event
 * and its rounds is made here. It is a page load: with `navigate(url, { replace: true })` in place
 * of `location.replace(url)`, it would not be.
 */
export function useLeaveFor(url: string | null, before?: () => Promise<unknown>) {
  // Firefox would start the load again at each call, and might never arrive.
  const hasLeft = useRef(false);
  useLayoutEffect(() => {
    if (!url || hasLeft.current) return;
    hasLeft.current = true;
    Promise.resolve(before?.()).finally(() => location.replace(url));
  }, [url]);
}

export function Flashes() {
  return useVisit().flashes.map(({ text, isFault }) => (
    <p key={text} class={isFault ? "message fault" : "message"} role="status">{text}</p>
  ));
}
