import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { site } from "@/games/frontend/common/site.ts";

/** Beside the event's link and code, on a site where they let no newcomer in. */
export const MembersOnlyNote = () =>
  !site.may_be_guest && (
    <p class="message">
      {gettext(
        "The link and the code are for members. Newcomers need a join link that leads here, which the site’s admin can make.",
      )}
    </p>
  );
