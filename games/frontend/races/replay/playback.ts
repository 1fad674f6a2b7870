/** The point of a timeline that a replay shows, and playing on from there. */

import { useLayoutEffect, useState } from "preact/hooks";
import type { Timeline } from "./timeline.ts";

/** A game with no clock may have lain still for days. */
const LONGEST_PAUSE_MS = 3000;

export type Playback = ReturnType<typeof usePlayback>;

const pointAt = (timeline: Timeline, ms: number) => ({
  ms: Math.min(ms, timeline.end),
  made: timeline.madeBy(ms),
});

/** It opens at the finish. `made` counts the moves that the boards show. */
export function usePlayback(timeline: Timeline) {
  const [point, setPoint] = useState(() => pointAt(timeline, timeline.end));
  const [speed, setSpeed] = useState(4);
  const [wantsToPlay, setPlaying] = useState(false);
  const isOver = point.made === timeline.length;
  const isPlaying = wantsToPlay && !isOver;

  useLayoutEffect(() => {
    if (!isPlaying) return setPlaying(false);
    let then = performance.now();
    let frame = requestAnimationFrame(function advance() {
      const now = performance.now();
      const elapsed = (now - then) * speed;
      then = now;
      setPoint(({ ms, made }) => {
        const soonest = timeline.timeOf(made + 1) - LONGEST_PAUSE_MS * speed;
        return pointAt(timeline, Math.max(ms + elapsed, soonest));
      });
      frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [isPlaying, speed, timeline]);

  return {
    ...point,
    isPlaying,
    speed,
    setSpeed,
    seek: (ms: number) => setPoint(pointAt(timeline, ms)),
    /** Pauses after so many moves. `on` is for a timeline that is about to replace this one. */
    jump(made: number, on = timeline) {
      setPlaying(false);
      setPoint({ ms: on.timeOf(made), made });
    },
    toggle() {
      if (isOver) setPoint({ ms: 0, made: 0 });
      setPlaying(!isPlaying);
    },
  };
}
