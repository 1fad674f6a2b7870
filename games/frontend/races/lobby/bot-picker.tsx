import { useState } from "preact/hooks";
import { formatNumber, gettext } from "@/emperor_site/frontend/i18n.ts";
import { labels } from "@/emperor_site/frontend/intl.ts";
import { site } from "../../common/site.ts";
import type { RaceView } from "../view.ts";

type Level = Api.LevelRequest["level"];

/** The host's way to seat a bot. */
export function BotPicker({ live }: RaceView) {
  const [level, setLevel] = useState<Level>("easy");
  return (
    <div class="buttons bots">
      <select
        aria-label={gettext("Bot to add")}
        value={level}
        onChange={({ currentTarget }) => setLevel(currentTarget.value as Level)}
      >
        {site.bots.map(({ level, name, rating }) => (
          <option key={level} value={level}>
            {labels(name, formatNumber(rating))}
          </option>
        ))}
      </select>
      <button onClick={() => live.act("bots", { level })}>{gettext("Add bot")}</button>
    </div>
  );
}
