import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { PostForm } from "@/games/frontend/common/post-form.tsx";
import { useReader } from "@/games/frontend/common/router.tsx";

/** Joins a quick race. */
export function RaceNowButton({ label = gettext("Race now"), class: className = "primary" }) {
  return useReader().may_play && (
    <PostForm class="enter" action="/quick/">
      <button class={className}>{label}</button>
    </PostForm>
  );
}
