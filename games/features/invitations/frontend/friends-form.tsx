/** Inviting or challenging a member: by username, or with a tap on someone whom one has raced. */

import { create, find, findAll, write } from "@/emperor_site/frontend/dom.ts";
import { firstSnapshot } from "@/games/frontend/common/page.ts";
import { request } from "@/games/frontend/live/api.ts";

const MOST_OFFERED = 6;

async function offerFriends(root: HTMLElement) {
  const { route = "", verb, done } = root.dataset;
  const field = (find("input", root)) as HTMLInputElement;

  async function ask(player: string, name: string): Promise<boolean> {
    const { answer, refusal }: { answer?: Api.Race; refusal?: Api.Refusal } = await request(
      "POST",
      route,
      { player },
    );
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

  const { answer }: { answer?: Api.People } = await request("GET", "me/rivals/");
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
      offerFriends(target as HTMLElement);
    }
  }, { rootMargin: "100%" });
  findAll(".friends").forEach((form) => inSight.observe(form));
}
