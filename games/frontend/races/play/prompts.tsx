/** The buttons, prompts and dialogs around the table. They outlast any one game on it. */

import { find, findAll, write } from "@/emperor_site/frontend/dom.ts";
import { count } from "../../common/format.ts";
import { isPerson, listOf } from "../../common/players.ts";
import { recall, remember } from "../../common/storage.ts";

const findDialog = (selector: string) => (find(selector)) as HTMLDialogElement;

export class Prompts {
  #undo = find("#undo");
  #finish = find("#finish-offer");
  #deadEnd = find("#dead-end");
  #stopping = find("#stopping");
  #question = findDialog("#done-question");
  #restartQuestion = findDialog("#restart-question");
  #bests = findAll(".kept-best");
  #rivals = find("#playing-on");
  #done = find("#done");
  #help = findDialog("#help-sheet");
  #options = (findAll(".checkbox input", this.#help)) as HTMLInputElement[];
  /** The kind of dead end that the game is in. */
  #verdict: string | undefined;
  #dismissed = false;
  #say;

  /** @param actions By `data-play`, and `options` for when one changes. */
  constructor(actions: Record<string, () => void>, say: (text: string) => void) {
    this.#say = say;
    const commands: Record<string, () => void> = {
      ...actions,
      help: () => this.help(),
      done: () => this.#question.showModal(),
      askRestart: () => this.#restartQuestion.showModal(),
      dismiss: () => this.#deadEnd.hidden = this.#dismissed = true,
    };
    for (const button of findAll("[data-play]")) {
      button.addEventListener("click", ({ detail }) => {
        // After a click with the mouse, Space should draw, and not press the button again.
        if (detail) button.blur();
        commands[button.dataset.play ?? ""]();
      });
    }
    for (const box of this.#options) {
      box.checked = (recall(box.name) ?? String(box.defaultChecked)) === "true";
      box.addEventListener("change", () => {
        remember(box.name, String(box.checked));
        actions.options();
      });
    }
    this.#help.addEventListener(
      "click",
      ({ target }) => target === this.#help && this.#help.close(),
    );
  }

  /** @param name Of an option on the help sheet. */
  isOn(name: string) {
    return this.#options.some((box) => box.name === name && box.checked);
  }

  help() {
    this.#help.showModal();
  }

  show({ finish, dead_end: verdict }: Api.Offers, canUndo: boolean, stopped: boolean = false) {
    // It stays pressable, to say why there is nothing to take back.
    this.#undo.ariaDisabled = String(!canUndo);
    if (verdict !== this.#verdict) {
      this.#verdict = verdict;
      this.#dismissed = false;
      for (const part of findAll("[data-verdict]")) part.hidden = part.dataset.verdict !== verdict;
    }
    this.#reveal(this.#finish, Boolean(finish));
    this.#reveal(this.#deadEnd, Boolean(verdict) && !this.#dismissed);
    this.#reveal(this.#stopping, stopped);
    this.#done.toggleAttribute("disabled", stopped);
  }

  /**
   * What stopping now, or starting over, would mean.
   * @param best With the moves that are still on their way.
   */
  showStakes(best: number, standings: Api.Standing[]) {
    const rivals = standings.filter((row) => !isPerson(row) && row.status === "playing");
    const who = rivals.length > 3 ? "The bots and ghosts" : listOf(rivals);
    for (const part of this.#bests) write(part, count(best, "card"));
    write(this.#rivals, who && `${who} will play on without you, and may finish ahead of you.`);
    this.#rivals.hidden = !who;
  }

  close() {
    this.show({}, false);
    this.#question.close();
    this.#restartQuestion.close();
    this.#help.close();
  }

  #reveal(prompt: HTMLElement, shown: boolean) {
    if (shown !== prompt.hidden) return;
    prompt.hidden = !shown;
    if (shown) this.#say(find("p:not([hidden])", prompt).innerText);
  }
}
