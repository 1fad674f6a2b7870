/**
 * General hooks. They use layout effects, which start and stop at once: ordinary effects wait for a
 * paint, and so would leave a gap in which an event is missed or handled twice.
 */

import type { RefObject } from "preact";
import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import { isolate } from "@/emperor_site/frontend/bidi.ts";

/** A ref to the newest value, for callbacks that outlive the render that made them. */
export function useLatest<Value>(value: Value) {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

export function useRerender(): () => void {
  return useReducer<number, void>((renders) => renders + 1, 0)[1];
}

/** Calls `onChange` whenever `value` differs from that of the render before. */
export function useOnChange<Value>(value: Value, onChange: (before: Value) => void) {
  const last = useRef(value);
  useLayoutEffect(() => {
    const before = last.current;
    last.current = value;
    if (!Object.is(before, value)) onChange(before);
  }, [value]);
}

export function useInterval(callback: () => void, ms: number | null) {
  const latest = useLatest(callback);
  useLayoutEffect(() => {
    if (ms === null) return;
    const timer = setInterval(() => latest.current(), ms);
    return () => clearInterval(timer);
  }, [ms]);
}

/** Calls back once, after `ms`. Null cancels that, and a change of `restartOn` starts it again. */
export function useTimeout(callback: () => void, ms: number | null, restartOn?: unknown) {
  const latest = useLatest(callback);
  useLayoutEffect(() => {
    if (ms === null) return;
    const timer = setTimeout(() => latest.current(), ms);
    return () => clearTimeout(timer);
  }, [ms, restartOn]);
}

/** Whether `condition` has held for the last `ms`. */
export function useHasLasted(condition: boolean, ms: number) {
  const [hasLasted, setHasLasted] = useState(false);
  useTimeout(() => setHasLasted(true), condition ? ms : null);
  useOnChange(condition, () => setHasLasted(false));
  return condition && hasLasted;
}

export const TICK_MS = 100;

/** A value that changes with time. The component renders again only when the value has changed. */
export function useTicking<Value extends string | number | boolean | null>(read: () => Value) {
  const rerender = useRerender();
  const value = read();
  useInterval(() => Object.is(read(), value) || rerender(), TICK_MS);
  return value;
}

export function useListener(target: EventTarget, type: string, listener: (event: Event) => void) {
  const latest = useLatest(listener);
  useLayoutEffect(() => {
    const handle = (event: Event) => latest.current(event);
    target.addEventListener(type, handle);
    return () => target.removeEventListener(type, handle);
  }, [target, type]);
}

export function useResizeObserver(
  ref: RefObject<Element | null>,
  onResize: (size: DOMRectReadOnly) => void,
) {
  const latest = useLatest(onResize);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => latest.current(contentRect));
    observer.observe(ref.current!);
    return () => observer.disconnect();
  }, []);
}

export function useIntersectionObserver(
  ref: RefObject<Element | null>,
  options: IntersectionObserverInit,
  onChange: (entry: IntersectionObserverEntry) => void,
) {
  const latest = useLatest(onChange);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((all) => latest.current(all.at(-1)!), options);
    observer.observe(ref.current!);
    return () => observer.disconnect();
  }, []);
}

/** Calls back when an element is about to be scrolled into view, to load what it shows. */
export function useOnNearView(ref: RefObject<Element | null>, onNear: () => void) {
  useIntersectionObserver(ref, { rootMargin: "25%" }, (entry) => entry.isIntersecting && onNear());
}

/** Sets the tab's title, which ends in the site's name as every page's does. */
export function useTitle(title: string) {
  useLayoutEffect(() => {
    const site = document.querySelector<HTMLMetaElement>("meta[name=application-name]");
    document.title = `${isolate(title)} · ${site?.content}`;
  }, [title]);
}

/** Sets `data-<name>` on the body, for the styles and for scripts outside the app. */
export function useBodyData(name: "scene" | "event", value: string | null) {
  useLayoutEffect(() => {
    if (value === null) return;
    document.body.dataset[name] = value;
    return () => void delete document.body.dataset[name];
  }, [value]);
}

export function useClass(element: Element, name: string, isOn = true) {
  useLayoutEffect(() => {
    element.classList.toggle(name, isOn);
    return () => element.classList.remove(name);
  }, [isOn]);
}
