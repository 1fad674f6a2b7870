/** The buttons, prompts and dialogs around the table. They outlast any one game on it. */

import { find, findAll } from "../race/dom.js";
import { recall, remember } from "../race/storage.js";

/** @param {string} selector */
const findDialog = (selector) => /** @type {HTMLDialogElement} */ (find(selector));

export class Prompts {
  #undo = find("#undo");
  #finish = find("#finish-offer");
  #deadEnd = find("#dead-end");
  #question = findDialog("#done-question");
  #help = findDialog("#help-sheet");
  /** @type {string | undefined} The kind of dead end that the game is in. */
  #verdict;
  #dismissed = false;
  #say;

  /**
   * @param {Record<string, () => void>} actions By `data-play`, and `options` for when one changes.
   * @param {(text: string) => void} say
   */
  constructor(actions, say) {
    this.#say = say;
    /** @type {Record<string, () => void>} */
    const commands = {
      ...actions,
      help: () => this.help(),
      done: () => this.#question.showModal(),
      dismiss: () => this.#deadEnd.hidden = this.#dismissed = true,
    };
    for (const button of findAll("[data-play]")) {
      button.addEventListener("click", ({ detail }) => {
        // After a click with the mouse, Space should draw, and not press the button again.
        if (detail) button.blur();
        commands[button.dataset.play ?? ""]();
      });
    }
    for (const box of this.#help.querySelectorAll("input")) {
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

  /** @param {string} name Of an option on the help sheet. */
  isOn(name) {
    return find(`[name="${name}"]`, this.#help).matches(":checked");
  }

  help() {
    this.#help.showModal();
  }

  /**
   * @param {import("../live/types.js").Offers} offers
   * @param {boolean} canUndo
   */
  show({ finish, dead_end: verdict }, canUndo) {
    // It stays pressable: the server then says why there is nothing to take back.
    this.#undo.ariaDisabled = String(!canUndo);
    if (verdict !== this.#verdict) {
      this.#verdict = verdict;
      this.#dismissed = false;
      for (const part of findAll("[data-verdict]")) part.hidden = part.dataset.verdict !== verdict;
    }
    this.#reveal(this.#finish, Boolean(finish));
    this.#reveal(this.#deadEnd, Boolean(verdict) && !this.#dismissed);
  }

  close() {
    this.show({}, false);
    this.#question.close();
    this.#help.close();
  }

  /** @type {(prompt: HTMLElement, shown: boolean) => void} */
  #reveal(prompt, shown) {
    if (shown !== prompt.hidden) return;
    prompt.hidden = !shown;
    if (shown) this.#say(find("p:not([hidden])", prompt).textContent ?? "");
  }
}
