"""A round of more than 64, which its player sees as one race."""

from playwright.sync_api import expect

from tests.browser.audit import covered_by
from tests.browser.scripts import Script
from tests.browser.visitor import PASSWORD, UPRIGHT
from tests.server import wait_until
from tests.vectors import moves_to, vector

# A headless browser hides no tab and shows no notification.
IN_THE_BACKGROUND = """window.notified = [];
window.isHidden = false;
Object.defineProperty(document, "hidden", { get: () => isHidden });
window.Notification = class {
  static permission = "granted";
  constructor(title, { body }) { notified.push(`${body}: ${title}`); }
  close() {}
};"""
SET_HIDDEN = "(is) => { isHidden = is; document.dispatchEvent(new Event('visibilitychange')); }"


def test_a_player_is_called_and_has_a_place_in_the_whole_field(server, visit, backstage):
    organiser = Script(server, "Headmistress", PASSWORD)
    rules = {"countdown": 0, "winnable": True, "target": 10}
    backstage.stock_pool(vector("won"), target=10)
    event = organiser.post("events/", name="Cup", pause=None, teams=["Red"], race_settings=rules)
    code = event["code"]
    backstage.with_crowd("enter", code, 65)
    ada = visit(viewport=UPRIGHT)
    ada.page.add_init_script(IN_THE_BACKGROUND)
    ada.go(f"/e/{code}/")
    ada.fill("Your name", "Ada")
    ada.page.get_by_label("Your team").select_option("Red")
    ada.press("Join")
    ada.sees("66 players, 66 here")
    ada.page.evaluate(SET_HIDDEN, True)

    other_heat, heat = organiser.post(f"events/{code}/start/")["races"]

    assert wait_until(lambda: ada.page.evaluate("notified")) == ["Cup: Round 1 has begun"]
    assert ada.page.title().startswith("▶ Round 1 has begun")
    ada.page.evaluate(SET_HIDDEN, False)
    ada.table.wait_for(seq=0)
    table = ada.page.locator("#table").bounding_box()
    backstage.with_crowd("reach", heat, {"P0": 3, "P2": 2})  # of the other heat
    ada.table.skip(moves_to(1))  # and so she leads her own
    expect(ada.page.locator("#standings .you .place")).to_have_text("3rd of 66")

    organiser.post(f"events/{code}/message/", text="Pizza is here")
    ada.sees("Pizza is here")
    message = ada.page.locator("#organisers-message > div")
    assert covered_by(message, "#standings, .card, .controls button") == []
    assert ada.page.locator("#table").bounding_box() == table
    ada.press("Dismiss the message")

    backstage.with_crowd("stop", heat)
    ada.sees("You are 3rd of 66 so far")
    ada.sees("33 are still playing.")
    expect(ada.page).to_have_title("Emperor race · Emperor")

    backstage.with_crowd("stop", other_heat)
    ada.sees("P0 wins with 3 cards")
    ada.sees("You came 3rd of 66")
    ada.sees("+64 points")
