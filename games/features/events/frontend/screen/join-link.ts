/** The join link that an organiser has given this browser. See screen_link.py. */

import { useEffect, useState } from "preact/hooks";
import { abortAfter } from "@/emperor_site/frontend/timeout.ts";
import { useInterval } from "@/games/frontend/common/hooks.ts";
import { site } from "@/games/frontend/common/site.ts";
import { eventUrl } from "@/games/frontend/common/urls.ts";
import { isTransparent } from "@/games/frontend/tv/frame.tsx";

const CHECK_MS = 10000;

export interface JoinLink {
  address: string;
  qr_code: string;
}

/** Null unless the server has just said that it works. */
export function useJoinLink(code: string) {
  const [link, setLink] = useState<JoinLink | null>(null);
  const isWanted = !site.may_be_guest && !isTransparent();
  async function check() {
    try {
      const signal = abortAfter(CHECK_MS);
      const response = await fetch(`${eventUrl(code)}join-link.json`, { signal });
      setLink((await response.json()).link ?? null);
    } catch {
      setLink(null);
    }
  }
  useEffect(() => void (isWanted && check()), [code]);
  useInterval(check, isWanted ? CHECK_MS : null);
  return link;
}
