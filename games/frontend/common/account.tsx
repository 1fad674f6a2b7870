/** Giving a name, and the links to signing in. */

import type { TargetedSubmitEvent } from "preact";
import { useRef } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { SENTENCE_GAP } from "@/emperor_site/frontend/intl.ts";
import { abortAfter } from "@/emperor_site/frontend/timeout.ts";
import { NO_ANSWER, TIMEOUT_MS } from "../live/api.ts";
import { useNotifier } from "./notices.tsx";
import { PostForm } from "./post-form.tsx";
import { navigate, readVisit, useReader } from "./router.tsx";
import { site } from "./site.ts";
import { accountUrl } from "./urls.ts";

const LONGEST_NAME = 30;

/** For a form that joins. It asks only someone who has no name yet. */
export function NameField() {
  const { is_nameless, player, name } = useReader();
  return is_nameless && (
    <label>
      <span>{gettext("Your name")}</span>
      <input
        name="name"
        maxLength={LONGEST_NAME}
        autocomplete="nickname"
        placeholder={player ? name : undefined}
        required={!player}
      />
    </label>
  );
}

/** Goes under a form that joins. Someone with a name was told when they gave it. */
export function PrivacyNote() {
  return useReader().is_nameless && (
    <p class="help">
      {gettextJsx(
        "To keep races fair, the site remembers your network address and browser for 30 days, in scrambled form. <a>What it keeps</a>",
        { a: <a href="/privacy/" /> },
      )}
    </p>
  );
}

/**
 * A submit handler that posts a form and shows the race or event that it leads to. A page load
 * would lose the tap that lets the page play sound and keep the screen on.
 */
export function useSubmitInPlace() {
  const { notify } = useNotifier();
  // A post that got no answer may have been done, so the next one is sent as its repeat.
  const postId = useRef(Math.random());
  return async (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = event.currentTarget;
    const button = form.querySelector("button")!;
    if (button.hasAttribute("aria-busy")) return;

    const body = new FormData(form);
    body.set("visit", String(postId.current));
    button.setAttribute("aria-busy", "true");
    const signal = abortAfter(TIMEOUT_MS);
    const response = await fetch(form.action, { method: "POST", body, signal }).catch(() => null);
    const html = await response?.text().catch(() => null);
    button.removeAttribute("aria-busy");
    if (!response || !html) return notify(NO_ANSWER);
    postId.current = Math.random();
    if (!response.ok) return form.submit(); // the server's own page says what is wrong

    const page = new DOMParser().parseFromString(html, "text/html");
    const visit = readVisit(page);
    const refusal = visit.flashes.find(({ isFault }) => isFault);
    const isThisPage = new URL(response.url).pathname === location.pathname;
    if (refusal && isThisPage) return notify(refusal.text);
    // The reader may be a new guest now.
    document.querySelector(".site-user")?.replaceWith(page.querySelector(".site-user")!);
    navigate(response.url, { visit, replace: isThisPage });
  };
}

export function RenameForm() {
  return (
    <PostForm class="rename" action="/accounts/name/">
      <input type="hidden" name="next" value={location.pathname} />
      <label>
        <span>{gettext("Name")}</span>
        <input
          class="small"
          name="name"
          defaultValue={useReader().name}
          maxLength={LONGEST_NAME}
          autocomplete="nickname"
          required
        />
      </label>
      <button class="small">{gettext("Change")}</button>
    </PostForm>
  );
}

/** Says why only members may play, and how to become one. */
export function MembersOnly({ reason }: { reason: string }) {
  const links = {
    login: <a href={accountUrl("login")} />,
    signup: <a href={accountUrl("signup")} />,
  };
  return (
    <p>
      {useReader().may_play ? reason : gettext("This site is for its members.")}
      {SENTENCE_GAP}
      {site.may_sign_up
        ? gettextJsx("<login>Sign in</login> or <signup>sign up</signup> to play.", links)
        : gettextJsx("<login>Sign in</login> to play.", links)}
    </p>
  );
}

/** An empty link to where a visitor gives a name, or on a closed site signs in. */
export const identifyLink = (mayBeGuest: boolean) => (
  <a href={accountUrl(mayBeGuest ? "guest" : "login", location.pathname + location.search)} />
);
