/**
 * Everyone's score over time, under a band in the colour of whoever led. Lines differ in their
 * dashes as well as their colour.
 */

import { Fragment } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { formatNumber, gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { clockFace } from "../../common/format.ts";
import { useResizeObserver } from "../../common/hooks.ts";
import { colourIn, Emblem } from "../../common/emblem.tsx";
import { nameOf } from "../../common/players.ts";
import type { Timeline } from "./timeline.ts";

const MARGIN = { top: 26, right: 16, bottom: 24, left: 30 };
const DASHES = ["none", "8 4", "2 4", "10 4 2 4", "4 3"];
const SCORE_STEPS = [1, 2, 5, 10, 26];
const SECOND_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];
const PIXELS_PER_TIME_LABEL = 80;

interface ChartProps {
  timeline: Timeline;
  race: Api.Race;
  you: string | null;
}

type Scale = ReturnType<typeof scaleFor>;

/** `ms` is the moment that the replay shows. While that plays, only the cursor is drawn again. */
export function Chart({ ms, ...props }: ChartProps & { ms: number }) {
  const { timeline } = props;
  const svg = useRef<SVGSVGElement>(null);
  const [scale, setScale] = useState<Scale | null>(null);
  useResizeObserver(svg, (size) => setScale(scaleFor(timeline, size)));
  const note = useMemo(() => describeLeads(timeline), [timeline]);
  const legend = useMemo(() => <Legend {...props} />, [timeline]);
  const grid = useMemo(() => scale && <Grid scale={scale} target={props.race.target} />, [scale]);
  const plot = useMemo(() => scale && <Plot {...props} scale={scale} />, [timeline, scale]);
  return (
    <figure class="chart">
      {note && <p class="help">{note}</p>}
      <svg ref={svg} role="img" aria-label={gettext("Everyone’s score over time")}>
        {grid}
        {scale && <line class="cursor" y2={scale.y(0)} transform={`translate(${scale.x(ms)})`} />}
        {plot}
      </svg>
      {legend}
    </figure>
  );
}

function describeLeads({ games, leads }: Timeline) {
  if (games.length < 2 || !leads.length) return "";
  if (leads.length === 1) return gettext("The lead never changed.");
  return ngettext("%(count)s change of lead.", "%(count)s changes of lead.", leads.length - 1);
}

function scaleFor(timeline: Timeline, { width, height }: DOMRectReadOnly) {
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const end = Math.max(timeline.end, 1);
  const best = Math.max(1, ...timeline.games.map(({ row }) => row.best));
  const scoreStep = stepFor(best / 4, SCORE_STEPS);
  const top = Math.ceil(best / scoreStep) * scoreStep;
  const timeStep = stepFor(end / 1000 * PIXELS_PER_TIME_LABEL / (width || 1), SECOND_STEPS);
  return {
    x: (ms: number) => MARGIN.left + (right - MARGIN.left) * ms / end,
    y: (score: number) => bottom - (bottom - MARGIN.top) * score / top,
    scores: multiples(scoreStep, top),
    seconds: multiples(timeStep, end / 1000),
    top,
    right,
    height,
  };
}

function Grid(
  { scale: { x, y, scores, seconds, top, right, height }, target }: {
    scale: Scale;
    target: number;
  },
) {
  const across = (score: number) => `M${MARGIN.left} ${y(score)}H${right}`;
  return (
    <>
      {scores.map((score) => (
        <Fragment key={score}>
          <path class="grid" d={across(score)} />
          <text x={MARGIN.left - 6} y={y(score) + 4} text-anchor="end">{formatNumber(score)}</text>
        </Fragment>
      ))}
      {target <= top && <path class="goal" d={across(target)} />}
      {seconds.map((second) => (
        <text key={second} x={x(second * 1000)} y={height - 6} text-anchor="middle">
          {clockFace(second)}
        </text>
      ))}
    </>
  );
}

function Plot({ scale: { x, y, right }, ...props }: ChartProps & { scale: Scale }) {
  const { timeline: { games, leads, end }, race } = props;
  const lines = games.map(({ row, moments }, index) => {
    const changes = moments.filter(({ score }, i) => score !== moments[i - 1]?.score);
    const steps = changes.map(({ ms, score }) => `H${x(ms)}V${y(score)}`).join("");
    const path = `M${x(0)} ${y(0)}${steps}${row.status === "won" ? "" : `H${right}`}`;
    return <Line key={row.player} {...props} index={index} path={path} />;
  });
  return (
    <>
      {/* The winner's is drawn last, on top. */}
      {lines.reverse()}
      {games.length > 1 && leads.map(({ player, ms, best }, index) => {
        const until = Math.max(x(leads[index + 1]?.ms ?? end) - 1, x(ms) + 1);
        return (
          <g key={index} data-colour={colourIn(race, player)}>
            <path class="lead" d={`M${x(ms)} 6H${until}`} />
            {index > 0 && <circle class="overtake" cx={x(ms)} cy={y(best)} r={4} />}
          </g>
        );
      })}
      {games.filter(({ row }) => row.status === "won").map(({ row: { player, best, best_ms } }) => (
        <circle
          key={player}
          class="crossing"
          cx={x(best_ms)}
          cy={y(best)}
          r={5}
          data-colour={colourIn(race, player)}
        />
      ))}
    </>
  );
}

const Legend = (props: ChartProps) => (
  <figcaption>
    {props.timeline.games.map(({ row }, index) => (
      <span key={row.player}>
        <svg aria-hidden="true">
          <Line {...props} index={index} path="M0 6H28" />
        </svg>
        <Emblem of={row} />
        <bdi>{nameOf(row)}</bdi>
      </span>
    ))}
  </figcaption>
);

function Line({ timeline, race, you, index, path }: ChartProps & { index: number; path: string }) {
  const { player } = timeline.games[index].row;
  return (
    <path
      class={player === you ? "line you" : "line"}
      data-colour={colourIn(race, player)}
      stroke-dasharray={DASHES[index % DASHES.length]}
      d={path}
    />
  );
}

/** The first of `steps` that is large enough, or else a multiple of the last. */
function stepFor(least: number, steps: number[]) {
  const largest = steps[steps.length - 1];
  return steps.find((step) => step >= least) ?? Math.ceil(least / largest) * largest;
}

const multiples = (step: number, most: number) =>
  Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step);
