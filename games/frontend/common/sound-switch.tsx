import { useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { isWanted, play, setWanted } from "./sound.ts";

export function SoundSwitch() {
  const [isOn, setOn] = useState(isWanted);
  function toggle() {
    setWanted(!isOn);
    setOn(!isOn);
    play("count");
  }
  return (
    <label class="sound">
      <input type="checkbox" checked={isOn} onChange={toggle} /> {gettext("Sound and vibration")}
    </label>
  );
}
