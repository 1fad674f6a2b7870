"""An event's big screen, through a round of heats and a final."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.big_screen import MISFITS, TV
from tests.browser.scripts import Script
from tests.browser.visitor import PASSWORD
from tests.vectors import moves_to, vector


@pytest.mark.slow
def test_it_follows_heats_and_a_final_to_the_champion(visit, server, scripts, backstage):
    backstage.empty_pool()
    for _ in range(2):
        backstage.stock_pool(vector("won"), target=5)
    olga = Script(server, "Ottoline", PASSWORD)
    sprint = {"target": 5, "winnable": True, "countdown": 0}
    settings = {"rounds": 1, "pause": None, "final": 2, "teams": ["Owls", "Larks"]}
    event = olga.post("events/", name="Winter cup", race_settings=sprint, **settings)
    route, path = f"events/{event['code']}", f"/e/{event['code']}/tv/"
    ada, bob, *others = scripts("Ada", "Bob", *(f"Pupil {number}" for number in range(63)))
    for entrant in ada, bob, *others:
        entrant.post(f"{route}/join/", team="Owls" if entrant is bob else None)
    screen = visit(path, viewport=TV)
    page = screen.page

    def shows(selector, text):
        expect(page.locator(selector)).to_have_text(text)
        page.evaluate("document.getAnimations().forEach((one) => one.cancel())")
        assert page.evaluate(MISFITS) == []

    code = event["short_code"].upper()
    shows(".short-code", f"{code[:3]} {code[3:]}")
    shows(".figures b", "65 players")
    shows("#team-sizes li", ["Owls 1 player", "Larks 0 players", "No team 64 players"])

    adas_heat, bobs_heat = olga.post(f"{route}/start/")["races"]
    screen.go(f"/r/{bobs_heat}/tv/")
    expect(page).to_have_url(server.url + path)
    shows("#field .figures", "65 still playing 0 finished")
    others[0].play(f"/r/{adas_heat}/", ["draw"])  # or after 30 s, Ada's win would end her heat
    ada.play(f"/r/{adas_heat}/", moves_to(5))
    bob.play(f"/r/{bobs_heat}/", moves_to(2))
    olga.post(f"{route}/message/", text="Tea is <b>served</b>")
    shows("#leaders bdi", ["Ada", "Bob"])
    shows("#field .figures", "64 still playing 1 finished")
    shows("#awaited", "Waiting for 64 players to finish")
    shows("#organisers-message", "Tea is <b>served</b>")
    audit(screen, "the big screen's heats")

    olga.post(f"{route}/end-round/")
    shows("#finalists bdi", ["Ada", "Bob"])
    shows("tr:has(+ #cut) bdi", "Bob")
    screen.sees("The organiser will start the final")

    final = f"/r/{olga.post(f'{route}/start/')['race']}/"
    shows("h1 small", "The final")
    shows("#organisers-message", "Tea is <b>served</b>")
    bob.play(final, moves_to(1))
    olga.post(f"{route}/end-round/")
    screen.go(path)
    shows("#champion h2", "Bob is the champion")
    shows("#note", "The winning team is Owls.")
    audit(screen, "the big screen's champion")
