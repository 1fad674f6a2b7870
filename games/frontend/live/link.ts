/**
 * A socket that stays up. It pings steadily, which tells the server that the player is there and
 * shows when the line has gone silent, and it connects again by itself.
 */

import { abortAfter } from "@/emperor_site/frontend/timeout.ts";
import type { ClientFrame } from "./frames.ts";
import { showMaintenance } from "./maintenance.ts";

/** `gone` is final: there is nothing to connect to any more. */
export type Connection = "connecting" | "connected" | "reconnecting" | "gone";

export interface LinkHandlers<Message> {
  message: (message: Message) => void;
  pong: (time: string, roundTrip: number) => void;
  /** `final` if there is nothing to connect to any more. */
  lost: (final: boolean) => void;
}

export interface LinkOptions {
  /** With which the server says that it is no use to connect again. */
  finalCode?: number;
  /** More than the usual only for a socket that does not show that a player is there. */
  pingEveryMs?: number;
}

const PING_EVERY_MS = 3000;
const ANSWER_MS = 5000;
const CONNECT_MS = 8000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const UNOPENED_IF_BLOCKED = 3;
const NOT_FOUND = 4404;
export const SIGNED_OUT = 4401;

/** @param blocked The page then says so, in place of "Reconnecting". */
const noteBlocked = (blocked: boolean) =>
  document.body.classList.toggle("sockets-blocked", blocked);

/** A private site shows nothing to someone who is signed out. Reloading leads to its sign-in page. */
async function leaveIfShutOut() {
  if (!("private" in document.documentElement.dataset)) return;
  const me = await fetch("/api/v1/me/", { signal: abortAfter(ANSWER_MS) }).catch(() => null);
  if (me?.status === 401) location.reload();
}

/** `Message` is what the server sends, besides `pong`. */
export class Link<Message> {
  #socket: WebSocket | null = null;
  #nextPing = new Alarm(() => this.#ping());
  #giveUp = new Alarm(() => this.#drop());
  #retry = new Alarm(() => this.#tryAgain());
  #failures = 0;
  /** Sockets in a row that have not opened, since the server last failed to answer. */
  #unopened = 0;
  /** When the pings that await their answers were sent. */
  #pings: number[] = [];
  #listeners = new AbortController();
  #url;
  #handlers;
  #finalCode;
  #pingEveryMs;

  constructor(
    path: string,
    handlers: LinkHandlers<Message>,
    { finalCode = NOT_FOUND, pingEveryMs = PING_EVERY_MS }: LinkOptions = {},
  ) {
    this.#finalCode = finalCode;
    this.#pingEveryMs = pingEveryMs;
    this.#url = location.origin.replace(/^http/, "ws") + path;
    this.#handlers = handlers;
    const hurry = () => {
      if (this.#retry.isSet) this.#retry.set(0);
    };
    const { signal } = this.#listeners;
    addEventListener("online", hurry, { signal });
    document.addEventListener("visibilitychange", hurry, { signal });
    this.#connect();
  }

  /** @param message It is lost if the link is down. */
  send(message: ClientFrame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** A socket keeps the cookies that it was opened with, so someone new needs a new one. */
  reconnect() {
    this.#closeSocket();
    this.#retry.clear();
    this.#connect();
  }

  /** For good. No handler is called after this. */
  close() {
    this.#listeners.abort();
    this.#retry.clear();
    this.#closeSocket();
  }

  #connect() {
    const socket = this.#socket = new WebSocket(this.#url);
    socket.onopen = () => {
      this.#unopened = 0;
      noteBlocked(false);
      this.#ping();
    };
    this.#unopened++;
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = ({ code }) => {
      if (code === SIGNED_OUT) leaveIfShutOut();
      this.#drop(code === this.#finalCode);
    };
    this.#giveUp.set(CONNECT_MS);
  }

  #ping() {
    this.#pings.push(performance.now());
    this.send({ type: "ping" });
    this.#nextPing.set(this.#pingEveryMs);
    if (!this.#giveUp.isSet) this.#giveUp.set(ANSWER_MS);
  }

  #hear(message: Message & { type: string; now: string; maintenance?: Api.MaintenanceNotice }) {
    this.#giveUp.clear();
    if (message.type !== "pong") return this.#handlers.message(message);
    const roundTrip = performance.now() - (this.#pings.shift() ?? performance.now());
    this.#handlers.pong(message.now, roundTrip);
    showMaintenance(message.maintenance);
    this.#failures = 0;
    // In a background tab, timers set by timers slow to one a minute. One set from here does not.
    if (!this.#pings.length) this.#nextPing.set(this.#pingEveryMs - roundTrip);
  }

  /** Lets go of the socket at once: on a dead network its `close` event may take minutes. */
  #closeSocket() {
    const socket = this.#socket;
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
    this.#socket = null;
    this.#pings = [];
    this.#nextPing.clear();
    this.#giveUp.clear();
  }

  #drop(final = false) {
    this.#closeSocket();
    if (!final) this.#retryLater();
    this.#handlers.lost(final);
  }

  #retryLater() {
    const pause = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    // At random, so that a restarted server does not get everyone back in the same instant.
    this.#retry.set(pause * (1 - Math.random() / 2));
  }

  /**
   * Once a socket has failed to open, the next waits until the server answers a request. Firefox
   * holds each new socket back for longer after every one that fails, by up to a minute.
   */
  async #tryAgain() {
    if (this.#unopened) {
      const health = await fetch("/healthz", { signal: abortAfter(ANSWER_MS) }).catch(() => null);
      if (this.#socket || this.#listeners.signal.aborted) return;
      if (!health?.ok) this.#unopened = 1;
      noteBlocked(this.#unopened >= UNOPENED_IF_BLOCKED);
      if (!health?.ok) return this.#retryLater();
    }
    this.#connect();
  }
}

/** A timeout that can be set again. */
class Alarm {
  #timer = 0;
  #action;

  constructor(action: () => void) {
    this.#action = action;
  }

  get isSet() {
    return this.#timer !== 0;
  }

  set(milliseconds: number) {
    this.clear();
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.#action();
    }, milliseconds);
  }

  clear() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }
}
