/**
 * Mounts a live page, and goes from one race or event to another without a page load. Each visit
 * is a new tree of components, so its sockets, timers and listeners end with it. What must outlast
 * a visit goes in the `Shell` around them.
 */

import { type ComponentChildren, type ComponentType, createContext, render } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";
import { find, findAll, readJson } from "@/emperor_site/frontend/dom.ts";
import { NoticeProvider } from "./notices.tsx";

/** Whoever is at this browser. `live_context` in live_page.py writes it. */
export interface Reader {
  /** Null for a visitor who is not signed in. */
  player: string | null;
  name: string;
  is_member: boolean;
  is_program: boolean;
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
  /** The path that was shown before, unless this visit began with a page load. */
  from?: string;
}

/** From an address such as /r/<code>/ for a race, or /e/<code>/tv/ for an event's big screen. */
export interface Route {
  section: string;
  code: string;
  /** What follows the code, such as "tv". */
  page?: string;
}

export type ShellProps = Route & { children: ComponentChildren };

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

let show: (sent?: Visit) => void;
let reader: Reader;

/**
 * Puts `App` in the place of the server's `<main>`. `Shell` lasts until the server sends a new
 * visit, whose reader may be someone else.
 */
export function mount(
  App: ComponentType<Route>,
  Shell: ComponentType<ShellProps> = ({ children }) => children,
) {
  const first = readVisit(document);
  const root = Object.assign(document.createElement("div"), { id: "app" });
  let shownPath: string | undefined;
  let [shells, visits] = [0, 0];

  show = (sent) => {
    const visit = { reader, snapshot: null, flashes: [], ...sent, from: shownPath };
    reader = visit.reader;
    shownPath = location.pathname;
    const [, section, code, page] = shownPath.split("/");
    render(
      <VisitContext key={sent ? ++shells : shells} value={visit}>
        <Shell section={section} code={code}>
          <NoticeProvider key={++visits}>
            <App section={section} code={code} page={page} />
          </NoticeProvider>
        </Shell>
      </VisitContext>,
      root,
    );
    if (visit.from) resetPageAround();
  };
  addEventListener("popstate", () => location.pathname === shownPath || show());

  keepingTypedName(() => {
    find("main").replaceWith(root);
    show(first);
  });
}

/** For later visits. No page is loaded for them, so the server cannot say it. */
export function updateReader(changes: Partial<Reader>) {
  reader = { ...reader, ...changes };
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
  document.querySelector(".site-user [open]")?.removeAttribute("open");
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

/** Goes on to `url` as soon as there is one. Back then skips this visit, which would lead on again. */
export function useRedirect(url: string | null) {
  useLayoutEffect(() => {
    if (url) navigate(url, { replace: true });
  }, [url]);
}

/** From now on, a plain click on a link with `data-in-place` shows its race or event here. */
export function followLinksInPlace() {
  addEventListener("click", (click) => {
    const link = (click.target as Element).closest<HTMLAnchorElement>("a[data-in-place]");
    if (!link || click.ctrlKey || click.metaKey || click.shiftKey || click.altKey) return;
    click.preventDefault();
    if (link.pathname !== location.pathname) navigate(link.href);
  });
}

/** With no page load, a screen reader learns of the new page from the focus on its heading. */
export function useFocusOnArrival() {
  const { from } = useVisit();
  useLayoutEffect(() => {
    const heading = document.querySelector<HTMLElement>("main h1");
    if (!from || !heading || document.activeElement?.matches("main input")) return;
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
  }, []);
}

export function Flashes() {
  return useVisit().flashes.map(({ text, isFault }) => (
    <p key={text} class={isFault ? "message fault" : "message"} role="status">{text}</p>
  ));
}
