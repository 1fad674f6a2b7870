/** Inviting or challenging a member: by username, or with a tap on someone whom one has raced. */

import { create, find, findAll, write } from "@/emperor_site/frontend/dom.js";
import { firstSnapshot } from "@/games/frontend/common/page.js";
import { request } from "@/games/frontend/live/api.js";

const MOST_OFFERED = 6;

/** @param {HTMLElement} root */
async function offerFriends(root) {
  const { route = "", verb, done } = root.dataset;
  const field = /** @type {HTMLInputElement} */ (find("input", root));

  /** @type {(player: string, name: string) => Promise<boolean>} */
  async function ask(player, name) {
    /** @type {{answer?: Api.Race, refusal?: Api.Refusal}} */
    const { answer, refusal } = await request("POST", route, { player });
    const key = player.trim().replace(/^@/, "").toLowerCase();
    const isHere = answer?.status === "lobby" && answer.standings.some((row) => row.player === key);
    const outcome = find(".help", root);
    write(outcome, refusal?.message ?? (isHere ? `${name} is here already.` : `${done} ${name}.`));
    outcome.scrollIntoView({ block: "nearest" });
    return !refusal;
  }

  find("form", root).addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await ask(field.value, field.value.trim())) field.value = "";
  });

  /** @type {{answer?: Api.People}} */
  const { answer } = await request("GET", "me/rivals/");
  const here = firstSnapshot.race.standings.map(({ player }) => player);
  const rivals = (answer?.results ?? []).filter(({ player }) => !here.includes(player));
  for (const { player, name } of rivals.slice(0, MOST_OFFERED)) {
    const button = create("button", { className: "small" }, create("bdi", {}, name));
    button.setAttribute("aria-label", `${verb} ${name}`);
    button.setAttribute("aria-pressed", "false");
    button.addEventListener("click", async () => {
      button.setAttribute("aria-pressed", String(await ask(player, name)));
    });
    find(".buttons", root).append(button);
  }
}

/** Rivals are asked for only once their form comes near. */
export function watchFriendsForms() {
  const inSight = new IntersectionObserver((changes) => {
    for (const { target } of changes.filter((change) => change.isIntersecting)) {
      inSight.unobserve(target);
      offerFriends(/** @type {HTMLElement} */ (target));
    }
  }, { rootMargin: "100%" });
  findAll(".friends").forEach((form) => inSight.observe(form));
}
