"""A person who races a program."""

from playwright.sync_api import expect

from tests.browser.scripts import Script, resign
from tests.browser.visitor import PASSWORD, UPRIGHT

NO_RIVAL = "A person is rated only against other people, and here there is no other."


def test_a_program_is_tagged_and_the_page_says_that_it_changes_no_rating(visit, server):
    program = Script(server, "deep-thought", PASSWORD, program=True)
    link = program.host(rated=True)
    ada = visit(viewport=UPRIGHT).be_member("races-a-program")
    ada.go(link)
    ada.press("Join")

    ada.sees(NO_RIVAL)
    ada.open_rules()
    ada.sees(f"A program’s win does not cut anyone’s time. {NO_RIVAL}")
    ada.close_sheet()
    expect(ada.seat("deep-thought").locator(".tag")).to_have_text("program")
    program.do("start", link)
    expect(ada.standing("deep-thought").locator(".tag")).to_have_text("program")
    resign(link, program)
    ada.resign()

    expect(ada.page.locator("#places tr", has_text="deep-thought program")).to_be_visible()
    ada.sees(NO_RIVAL)
