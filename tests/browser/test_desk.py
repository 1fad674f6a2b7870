"""An organiser's desk, on a phone."""

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.scripts import code_of
from tests.browser.visitor import UPRIGHT


def test_an_organiser_who_also_plays_runs_a_round_from_the_desk(visit, scripts):
    olga = visit(viewport=UPRIGHT).be_member("Odessa")
    settings = {"teams": ["Red", "Blue"], "approval": True, "race_settings": {"countdown": 0}}
    link = olga.ask("events/", {"name": "Finals day", "pause": None, **settings})["url"]
    route = f"events/{code_of(link)}"
    code = olga.ask(f"{route}/join/", {})["short_code"].upper()
    ann, zoe, late = scripts("Ann", "Zoë", "Late")
    for script in (ann, zoe):
        script.post(f"{route}/join/")
    olga.go(f"{link}desk/")

    olga.sees(f"{code[:3]} {code[3:]}")
    place = olga.button("Let in Zoë").bounding_box()
    ann.post(f"{route}/leave/")
    late.post(f"{route}/join/")
    olga.sees("Late")
    assert olga.button("Let in Zoë").bounding_box() == place
    olga.press("Let all in")
    olga.press("Let them in")
    olga.sees("Nobody is waiting.")

    olga.press("People")
    olga.fill("Find a name", " ZOE")
    olga.press("Zoë Here")
    olga.press("Blue")
    expect(olga.page.locator("#people li")).to_have_text(["Zoë Blue Here"], use_inner_text=True)
    audit(olga, "the desk")

    olga.press("Start now")
    olga.press("Start")
    olga.table.wait_for(seq=0)
    olga.page.go_back()
    olga.sees("Your game")
    olga.sees("Round 1 of 3 ends within")
    olga.press("End the round")
    olga.sees("3 players are still playing.")
    olga.press("End it")
    olga.sees("Round 2 of 3 starts when you say")
