import { useState } from "preact/hooks";

const PIECES = 64;
const COLOURS = ["blue", "red", "teal", "pink"];

const scatter = () =>
  Array.from({ length: PIECES }, (_, index) => (
    <i
      key={index}
      data-colour={COLOURS[index % (2 * COLOURS.length)]}
      style={{ "--x": Math.random(), "--late": Math.random(), "--sway": 2 * Math.random() - 1 }}
    />
  ));

/** One shower over the whole page, half of it gold. It takes no taps. */
export function Confetti() {
  const [pieces] = useState(scatter);
  return <div class="confetti" aria-hidden="true">{pieces}</div>;
}
