/** On every page of a member or an entrant: the call to their round, or else the newest notice. */

import { type ComponentChildren, render } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { find } from "@/emperor_site/frontend/dom.ts";
import { gettext, ngettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { type Call, useCall } from "@/games/frontend/common/call.tsx";
import { useRerender, useTimeout } from "@/games/frontend/common/hooks.ts";
import { nameOf } from "@/games/frontend/common/players.ts";
import { PostForm } from "@/games/frontend/common/post-form.tsx";
import { play } from "@/games/frontend/common/sound.ts";
import { request } from "@/games/frontend/live/api.ts";
import { useFeed } from "@/games/frontend/live/feed.ts";
import { SIGNED_OUT } from "@/games/frontend/live/link.ts";

const NEW_COOKIE_MS = 2000;

interface Inbox {
  news: Api.Notice[];
  call: Call & { event: string } | null;
}

function useInbox() {
  const { fields, connection, reconnect } = useFeed<Inbox>("me/inbox/", {
    finalCode: SIGNED_OUT,
    pingEveryMs: 12_000,
  });
  // Signing up or in on another tab ends this tab's session, and gives the browser a new one.
  const wasConnected = useRef(false);
  wasConnected.current ||= connection === "connected";
  useTimeout(reconnect, connection === "gone" && wasConnected.current ? NEW_COOKIE_MS : null);
  return connection === "gone" ? null : fields;
}

/** A live page goes to another race or event with no page load, and says so on the body. */
function useRerenderOnNewPage() {
  const rerender = useRerender();
  useLayoutEffect(() => {
    const observer = new MutationObserver(() => rerender());
    observer.observe(document.body, { attributeFilter: ["data-scene", "data-event"] });
    return () => observer.disconnect();
  }, []);
}

function InboxToast() {
  useRerenderOnNewPage();
  const { news = [], call = null } = useInbox() ?? {};
  const [seen, setSeen] = useState<number[]>([]);
  const [declinedPath, setDeclinedPath] = useState("");
  function markSeen({ id }: Api.Notice) {
    setSeen((ids) => [...ids, id]);
    request("POST", "me/inbox/seen/", { ids: [id] });
  }

  const unseen = news.filter(({ id }) => !seen.includes(id));
  // An event's page says itself how many wait at its desk.
  const isAboutThisPage = ({ path }: Api.Notice) =>
    [location.pathname, `${location.pathname}desk/`].includes(path.split("?")[0]);
  useLayoutEffect(() => unseen.filter(isAboutThisPage).forEach(markSeen));

  // The event's own pages take its players into the round by themselves.
  const isCalled = call && ![location.pathname, declinedPath].includes(call.path) &&
    call.event !== document.body.dataset.event;
  useLayoutEffect(() => void (isCalled && play("round")), [isCalled && call.path]);
  useCall(isCalled ? call : null, { isElsewhere: true });

  if (isCalled) {
    const values = {
      name: (
        <b>
          <bdi>{call.name}</bdi>
        </b>
      ),
      number: call.round,
    };
    return (
      <Toast isCall onDismiss={() => setDeclinedPath(call.path)}>
        <p>
          {call.is_final
            ? gettextJsx("%(name)s has begun its final, and you are in it", { name: values.name })
            : gettextJsx("%(name)s has begun round %(number)s, and you are in it", values)}
        </p>
        <a class="button primary" href={call.path} data-in-place>{gettext("Play")}</a>
      </Toast>
    );
  }

  const isListedHere = ({ id }: Api.Notice) => document.querySelector(`[data-notice="${id}"]`);
  const notice = unseen.find((each) => !isListedHere(each));
  return notice && (
    <Toast onDismiss={() => markSeen(notice)}>
      <p>{describe(notice)}</p>
      <Action notice={notice} />
    </Toast>
  );
}

interface ToastProps {
  isCall?: boolean;
  onDismiss(): void;
  children: ComponentChildren;
}

const Toast = ({ isCall, onDismiss, children }: ToastProps) => (
  <div id="toast" class={isCall ? "toast call" : "toast"}>
    {children}
    <button class="small dismiss" aria-label={gettext("Not now")} onClick={onDismiss}>×</button>
  </div>
);

/** An invitation takes a seat with one tap. The others lead to a page. */
function Action({ notice: { kind, path } }: { notice: Api.Notice }) {
  if (kind === "invitation") {
    return (
      <PostForm action={path}>
        <button class="primary small">{gettext("Join")}</button>
      </PostForm>
    );
  }
  const other = kind === "ghost_raced" ? gettext("Results") : pgettext("button", "Open");
  return (
    <a class="button primary" href={path}>
      {kind === "challenge" ? pgettext("button", "Race") : other}
    </a>
  );
}

function describe(notice: Api.Notice) {
  const values = {
    name: (
      <b>
        <bdi>{nameOf(notice)}</bdi>
      </b>
    ),
  };
  switch (notice.kind) {
    case "invitation":
      return gettextJsx("%(name)s invites you to a race", values);
    case "challenge":
      return gettextJsx("%(name)s challenges you to race their ghost", values);
    case "ghost_raced":
      if (notice.outcome === "ahead") return gettextJsx("%(name)s beat your ghost", values);
      if (notice.outcome === "tied") return gettextJsx("%(name)s tied with your ghost", values);
      return gettextJsx("%(name)s lost to your ghost", values);
    case "event_started":
      return gettextJsx("%(name)s was started by its organiser", values);
    case "event_started_early":
      return gettextJsx("%(name)s started early, in place of the time that was planned", values);
    case "event_moved":
      return gettextJsx("%(name)s has changed its start", values);
    case "event_cancelled":
      return gettextJsx("%(name)s was cancelled", values);
    case "evening_moved":
      return gettextJsx("%(name)s has moved an evening", values);
    case "evening_skipped":
      return gettextJsx("%(name)s skips an evening", values);
    case "evening_put_back":
      return gettextJsx("%(name)s has an evening back at its usual time", values);
    case "entrant_waiting":
      return gettextJsx("%(name)s has someone waiting for you to let them in", values);
    case "rival_voided":
      return ngettext(
        "A moderator voided %(count)s result of a rival of yours",
        "A moderator voided %(count)s results of a rival of yours",
        notice.results,
      );
    case "name_reset":
      return gettext("A moderator reset your name");
  }
}

render(<InboxToast />, find("#toasts"));
