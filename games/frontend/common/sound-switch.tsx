import { useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { isWanted, play, setWanted } from "./sound.ts";
import { Switch } from "./switch.tsx";

export function SoundSwitch() {
  const [isOn, setOn] = useState(isWanted);
  function toggle() {
    setWanted(!isOn);
    setOn(!isOn);
    play("count");
  }
  return <Switch label={gettext("Sound and vibration")} isOn={isOn} onChange={toggle} />;
}
