/** Before the start: who is here and ready, and what the host can do about it. */

import { fill, find, write } from "@/emperor_site/frontend/dom.ts";
import { byPlayer, List } from "../../common/list.ts";
import { hostOf, isGhost, isPerson, listOf, nameOf } from "../../common/players.ts";
import { recall, remember } from "../../common/storage.ts";
import { describePlayer } from "../rows.ts";
import { isHost } from "../scene.ts";
import { changesOf } from "./changes.ts";
import { SettingsDialog } from "./settings.ts";
import type { LiveRace } from "../../live/race.ts";

const fillName = (entry: HTMLElement, { name, mark = "" }: Api.Person) =>
  fill(entry, { name, mark });

export class Lobby {
  #seats: List<Api.Standing> = new List(find("#seats"), byPlayer);
  #awaited: List<Api.Person> = new List(find("#awaited"), byPlayer);
  #keptOut: List<Api.Person> = new List(find("#kept-out"), byPlayer);
  #applicants: List<Api.Person> = new List(find("#applicants"), byPlayer);
  #ready = find("#ready");
  #changes = find("#changes");
  #startQuestion = (find("#start-question")) as HTMLDialogElement;
  #removeQuestion = (find("#remove-question")) as HTMLDialogElement;
  #settings: SettingsDialog | null = null;
  /** As it was when the reader was last ready. */
  #agreed: Api.Race | null = null;
  #hadSeat = false;
  #live;

  constructor(live: LiveRace) {
    this.#live = live;
    const agreed = JSON.parse(recall("agreed", "sessionStorage") ?? "null");
    if (agreed?.code === live.race.code) this.#agreed = agreed;
    this.#seats.onPress(".remove", (row) => this.#remove(row));
    this.#keptOut.onPress("button", ({ player }) => live.act("let-in", { player }));
    this.#applicants.onPress(".primary", ({ player }) => live.act("let-in", { player }));
    this.#applicants.onPress(".remove", ({ player }) => live.act("remove", { player }));
    this.#ready.addEventListener("click", () => {
      const { race: { standings }, seat } = live;
      const rivals = standings.filter((row) => row !== seat && !isGhost(row));
      const ready = !seat?.ready;
      const starts = ready && rivals.length > 0 && rivals.every((row) => row.ready);
      this.#agree(null);
      this.#askFirst(starts, () => live.act("ready", { ready }));
    });
    find("#start").addEventListener("click", () => this.#askFirst(true, () => live.act("start")));
    find("#change-settings").addEventListener("click", () => {
      this.#settings ??= new SettingsDialog(live);
      this.#settings.open();
    });
  }

  show(open: boolean) {
    const { race, seat } = this.#live;
    this.#seats.show(open ? race.standings : [], (entry, row) => this.#describe(entry, row));
    this.#awaited.show(race.awaited, fillName);
    this.#keptOut.show(race.kept_out, (entry, person) => {
      fillName(entry, person);
      find("button", entry).ariaLabel = `Let in ${nameOf(person)}`;
    });
    this.#applicants.show(race.applicants, (entry, person) => {
      fillName(entry, person);
      find(".primary", entry).ariaLabel = `Let in ${nameOf(person)}`;
      find(".remove", entry).ariaLabel = `Turn down ${nameOf(person)}`;
    });
    this.#ready.ariaPressed = String(Boolean(seat?.ready));
    this.#showChanges();
    if (!open || !isHost(this.#live)) {
      this.#settings?.close();
      this.#removeQuestion.close();
    }
    if (!this.#unseated.length) this.#startQuestion.close();
  }

  /** Whom a start would leave behind. Only the host can do anything for an applicant. */
  get #unseated() {
    const { awaited, applicants } = this.#live.race;
    return isHost(this.#live) ? [...awaited, ...applicants] : awaited;
  }

  /** It stays, for whoever was in another app when their Ready was cleared or their seat freed. */
  #showChanges() {
    const { race, seat } = this.#live;
    if (race.status !== "lobby") return;
    if (seat?.ready) this.#agree(race);
    this.#hadSeat ||= Boolean(seat);
    const changes = this.#agreed && changesOf(race, this.#agreed);
    const text = seat
      ? changes && `Changed since you were ready: ${changes}. Press Ready again.`
      : this.#hadSeat && "You no longer have a seat in this race.";
    this.#changes.hidden = !text;
    write(this.#changes, text || "");
  }

  #agree(race: Api.Race | null) {
    this.#agreed = race;
    remember("agreed", race && JSON.stringify({ ...race, standings: [] }), "sessionStorage");
  }

  /** Nobody is left behind by a slip. */
  #askFirst(starts: boolean, act: () => void) {
    const awaited = this.#unseated;
    if (!starts || !awaited.length) return act();
    fill(this.#startQuestion, { awaited: listOf(awaited) });
    find(".primary", this.#startQuestion).onclick = act;
    this.#startQuestion.showModal();
  }

  #remove(row: Api.Standing) {
    const remove = (keep_out: boolean) =>
      this.#live.act("remove", { player: row.player, keep_out });
    if (!isPerson(row)) return void remove(false);
    const question = this.#removeQuestion;
    fill(question, { unwanted: nameOf(row) });
    find(".remove", question).onclick = () => remove(false);
    find(".danger", question).onclick = () => remove(true);
    question.showModal();
  }

  #describe(entry: HTMLElement, row: Api.Standing) {
    const live = this.#live;
    const roles = [
      row.player === live.you && "you",
      row === hostOf(live) && "host",
      row.kind === "guest" && "guest",
    ];
    describePlayer(entry, row, live);
    entry.classList.toggle("ready", row.ready);
    entry.classList.toggle("owner", row.player === live.race.owner);
    fill(entry, {
      roles: roles.filter(Boolean).join(", "),
      readiness: live.isAway(row.player) ? "Away" : row.ready ? "Ready" : "Not ready",
    });
    find(".remove", entry).ariaLabel = `Remove ${nameOf(row)}`;
  }
}
