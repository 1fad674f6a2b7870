/** The options of the help sheet, which this device remembers. */

import { useState } from "preact/hooks";
import { recall, remember } from "../../common/storage.ts";

const DEFAULTS = {
  "one-tap": false,
  "autoplay": true,
  "stock-left": false,
  "hide-clock": false,
  "tips": true,
};

export type Options = typeof DEFAULTS;
export type SetOption = (name: keyof Options, isOn: boolean) => void;

function storedOptions() {
  const entries = Object.entries(DEFAULTS)
    .map(([name, byDefault]) => [name, (recall(name) ?? String(byDefault)) === "true"]);
  return Object.fromEntries(entries) as Options;
}

export function useOptions(): [Options, SetOption] {
  const [options, setOptions] = useState(storedOptions);
  return [options, (name, isOn) => {
    remember(name, String(isOn));
    setOptions({ ...options, [name]: isOn });
  }];
}
