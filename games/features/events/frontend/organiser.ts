/** The organiser's powers. Each that cannot be taken back asks first. */

import { create, fill, find } from "@/emperor_site/frontend/dom.js";
import { count } from "@/games/frontend/common/format.js";
import { nameOf } from "@/games/frontend/common/players.js";
import { isInRound } from "./state.js";

/** @typedef {(action: string, body?: object) => Promise<boolean>} Act */

const KEEPING_OUT =
  "Keeping them out also closes the chat to them, hides what they have said, and makes newcomers wait for your yes. Their points stay, and a game that they are in is played out.";

export class Organiser {
  #question = /** @type {HTMLDialogElement} */ (find("#question"));
  #act;

  /**
   * @param {import("@/games/frontend/live/feed.js").Feed<import("./state.js").Event>} live
   * @param {Act} act
   */
  constructor(live, act) {
    this.#act = act;
    find("#start").addEventListener("click", () => this.#start(live.fields));
    find("#cancel").addEventListener("click", () => {
      const round = isInRound(live.fields) ? " This round is played out." : "";
      const consequence = `No more rounds start, ever.${round} The tables stay on this page.`;
      this.#ask("Cancel the event?", consequence, { "Cancel it": () => act("cancel") }, "Keep it");
    });
  }

  /** @param {Api.Person} person */
  remove(person) {
    this.#ask(`Remove ${nameOf(person)}?`, `With the link they can join again. ${KEEPING_OUT}`, {
      "Remove": () => this.#act("remove", { player: person.player }),
      "Remove and keep out": () => this.#act("remove", { player: person.player, keep_out: true }),
    });
  }

  /** @param {Api.Person} person */
  keepOut(person) {
    this.#ask(`Keep ${nameOf(person)} out?`, `They cannot join or talk. ${KEEPING_OUT}`, {
      "Keep out": () => this.#act("remove", { player: person.player, keep_out: true }),
    });
  }

  /** @param {import("./state.js").Event} event */
  #start({ entrants, status, repeat, starts_at }) {
    const there = entrants.filter((one) => one.there).length;
    const isEarly = status === "scheduled" && repeat === "weekly" && starts_at !== null;
    const start = () => this.#act("start");
    if (there && there === entrants.length && status === "running") return void start();
    const who = there
      ? `Here now: ${there} of ${
        count(entrants.length, "player")
      }. Others can play from the next round on.`
      : "Nobody is here yet, so it would start with whoever comes first.";
    const instead = isEarly ? " This takes the place of the next weekly evening." : "";
    this.#ask("Start now?", who + instead, { "Start": start }, "Wait");
  }

  /**
   * @param {string} question
   * @param {string} consequence
   * @param {Record<string, () => unknown>} answers By their labels.
   */
  #ask(question, consequence, answers, no = "Back") {
    fill(this.#question, { question, consequence });
    find(".buttons", this.#question).replaceChildren(
      create("button", { autofocus: true }, no),
      ...Object.entries(answers).map(([label, onclick]) =>
        create("button", { className: label === "Start" ? "primary" : "danger", onclick }, label)
      ),
    );
    this.#question.showModal();
  }
}
