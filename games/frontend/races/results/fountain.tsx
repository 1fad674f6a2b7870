import { useState } from "preact/hooks";
import { rankLabel, RANKS } from "../../table/board.ts";

const KINGS_FIRST = [...RANKS].reverse().map(rankLabel);
const FOUNDATIONS = [..."♠♥♣♦♠♥♣♦"];
const AS_TEXT = "\ufe0e"; // and not as an emoji

const launch = () =>
  KINGS_FIRST.flatMap((rank) => FOUNDATIONS.map((suit) => ({ rank, suit }))).map(
    ({ rank, suit }, turn) => (
      <span
        key={turn}
        style={{ "--turn": turn, "--aim": Math.sin(turn / 4), "--lift": Math.random() }}
      >
        <i data-rank={rank} data-suit={suit + AS_TEXT} />
      </span>
    ),
  );

/** All 104 cards leap out, kings first, and bounce off the page. It takes no taps. */
export function Fountain() {
  const [cards] = useState(launch);
  return <div class="fountain" aria-hidden="true">{cards}</div>;
}
