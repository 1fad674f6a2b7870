/** The organiser's powers. Each that cannot be taken back asks first. */

import { create, fill, find } from "@/emperor_site/frontend/dom.ts";
import { count } from "@/games/frontend/common/format.ts";
import { nameOf } from "@/games/frontend/common/players.ts";
import { isInRound } from "./state.ts";
import type { Feed } from "@/games/frontend/live/feed.ts";
import type { Event } from "./state.ts";

export type Act = (action: string, body?: object) => Promise<boolean>;

const KEEPING_OUT =
  "Keeping them out also closes the chat to them, hides what they have said, and makes newcomers wait for your yes. Their points stay, and a game that they are in is played out.";

export class Organiser {
  #question = (find("#question")) as HTMLDialogElement;
  #act;

  constructor(live: Feed<Event>, act: Act) {
    this.#act = act;
    find("#start").addEventListener("click", () => this.#start(live.fields));
    find("#cancel").addEventListener("click", () => {
      const round = isInRound(live.fields) ? " This round is played out." : "";
      const consequence = `No more rounds start, ever.${round} The tables stay on this page.`;
      this.#ask("Cancel the event?", consequence, { "Cancel it": () => act("cancel") }, "Keep it");
    });
  }

  remove(person: Api.Person) {
    this.#ask(`Remove ${nameOf(person)}?`, `With the link they can join again. ${KEEPING_OUT}`, {
      "Remove": () => this.#act("remove", { player: person.player }),
      "Remove and keep out": () => this.#act("remove", { player: person.player, keep_out: true }),
    });
  }

  keepOut(person: Api.Person) {
    this.#ask(`Keep ${nameOf(person)} out?`, `They cannot join or talk. ${KEEPING_OUT}`, {
      "Keep out": () => this.#act("remove", { player: person.player, keep_out: true }),
    });
  }

  #start({ entrants, status, repeat, starts_at }: Event) {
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

  /** @param answers By their labels. */
  #ask(question: string, consequence: string, answers: Record<string, () => unknown>, no = "Back") {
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
