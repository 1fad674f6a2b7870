from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.scripts import Script, resign
from tests.browser.visitor import DESKTOP, PASSWORD, UPRIGHT


def test_spectators_and_finished_players_do_not_reach_those_still_playing(visit, scripts):
    host, spectator = scripts("Hana", "Sam")
    link = host.host()
    playing, done = visit().join_as_guest(link, "Pia"), visit().join_as_guest(link, "Don")
    host.do("start", link)
    done.resign()
    done.sees("Players see this only once they finish.")
    done.say("Ace under the king")
    expect(done.chat_messages).to_have_text(["Don Ace under the king (hidden from players)"])
    spectator.do("chat", link, text="Two under that")
    host.do("chat", link, text="No spoilers")

    expect(playing.chat_messages).to_have_text(["Hana No spoilers"])
    expect(playing.page.get_by_text("Players see this only")).to_be_hidden()
    playing.resign()
    expect(playing.chat_messages).to_contain_text(["No spoilers", "Ace under", "Two under"])


def test_the_host_mutes_and_unmutes_and_messages_stay_text(visit):
    host = visit().be_guest("Hana")
    guest = visit().join_as_guest(host.create_race(), "Gil")
    guest.say("<img src=x> &amp;")
    expect(host.chat_messages).to_have_text(["Gil <img src=x> &amp;"])

    host.press("Mute Gil")
    guest.sees("The host has muted you.")
    expect(guest.page.get_by_label("Message", exact=True)).to_be_hidden()
    expect(host.chat_messages).to_have_count(0)

    host.press("Unmute Gil")
    guest.say("Sorry")
    expect(host.chat_messages).to_contain_text(["<img", "Sorry"])

    host.page.get_by_role("button", name="Mute Gil").last.click()
    host.press("Keep out Gil")
    host.sees("Gil is muted and kept out.")
    guest.sees("The host is keeping you out. You can still watch.")


def test_only_the_host_is_offered_to_mute_a_message(visit, scripts):
    [host] = scripts("Hana")
    link = host.host()
    guest = visit().join_as_guest(link, "Gil")
    for count, text in enumerate(["One", "Two"], 1):
        host.do("chat", link, text=text)
        expect(guest.chat_messages).to_have_count(count)
        expect(guest.button("Mute Hana")).to_have_count(0)


def test_a_refused_message_is_explained_and_stays_in_its_field(visit):
    host = visit().be_guest("Hana")
    host.create_race()
    host.tolerate("429")
    refusal = {"code": "rate_limited", "message": "Wait a moment."}
    host.page.route("**/chat/", lambda route: route.fulfill(status=429, json=refusal))
    host.say("Anyone there?")
    host.sees("Wait a moment.")
    expect(host.page.get_by_label("Message", exact=True)).to_have_value("Anyone there?")


def test_the_keys_go_to_the_table_at_the_start_and_after_escape(visit, backstage):
    host = visit().be_guest("Hana")
    link = host.create_race(countdown=60)
    host.press("Start")
    host.sees("Get ready")
    host.say("Good luck")
    expect(host.page.get_by_label("Message", exact=True)).to_be_empty()
    backstage.end_countdown(link)
    host.table.wait_for(seq=0)
    host.table.play(["draw"], by=host.table.type)

    host.say("Close one")
    host.page.keyboard.press("Escape")
    host.table.play(["draw"], by=host.table.type)
    expect(host.page.get_by_label("Message", exact=True)).to_be_empty()


def test_the_chat_leads_on_to_the_rematch(visit, scripts):
    [host] = scripts("Hana")
    link = host.host()
    guest = visit().join_as_guest(link, "Gil")
    host.do("start", link)
    host.do("resign", link)
    guest.resign()
    guest.sees("Results ·")
    host.do("chat", link, text="Again?")
    guest.fill("Message", "Good ga")
    host.do("chat", host.do("rematch", link)["url"], text="Over here")
    guest.sees("A rematch is on.")
    expect(guest.page.get_by_label("Message", exact=True)).to_have_value("Good ga")

    guest.press("Join the rematch")

    expect(guest.chat_messages).to_have_text(["Hana Again?", "Hana Over here"])
    expect(guest.page.get_by_label("Message", exact=True)).to_have_value("Good ga")


def test_the_results_show_the_newest_lines_and_a_phone_tells_of_those_out_of_view(visit, scripts):
    host, *others = scripts("Hana", "Ida", "Jo", "Kim", "Lea", "Max")
    link = host.host(*others)
    guest = visit(viewport=UPRIGHT).join_as_guest(link, "Gil")
    for number in range(20):
        host.do("chat", link, text=f"Line {number}")
    cue = guest.page.get_by_role("button").filter(has_text="Hana: Line 19")
    cue.click()
    expect(guest.chat_messages.last).to_be_in_viewport()
    expect(cue).to_be_hidden()

    guest.page.set_viewport_size(DESKTOP)
    host.do("start", link)
    resign(link, host, *others)
    guest.resign()
    guest.sees("Results ·")
    host.do("chat", link, text="Well played")

    guest.page.locator(".chat-panel").scroll_into_view_if_needed()
    expect(guest.page.get_by_text("Well played", exact=True)).to_be_in_viewport()
    expect(guest.button("Report")).to_have_count(1)


def test_a_message_that_was_held_back_comes_last_and_counts_as_unread(visit, scripts):
    host, spectator = scripts("Hana", "Sam")
    link = host.host()
    guest = visit(viewport=UPRIGHT).join_as_guest(link, "Gil")
    host.do("start", link)
    spectator.do("chat", link, text="Ace under the king")
    host.do("chat", link, text="No spoilers")
    guest.press("Chat, 1 unread")
    guest.press("Chat")

    guest.resign()

    guest.press("Chat, 1 unread")
    expect(guest.chat_messages).to_contain_text(["No spoilers", "Ace under the king"])


def test_after_a_keep_out_a_newcomer_waits_for_the_host_and_then_reads_the_chat(visit, scripts):
    host = visit().be_guest("Hana")
    link = host.create_race()
    [pest] = scripts("Pest")
    pest.do("join", link)
    host.remove("Pest", "Remove and keep out")
    host.close_sheet()
    host.say("Peace at last")
    guest = visit(viewport=UPRIGHT)
    guest.go(link)
    guest.sees("This chat is for those who take part.")

    guest.fill("Your name", "Gil")
    guest.press("Join")
    guest.sees("You have asked to join.")
    host.press("Let in Gil")

    expect(guest.button("Leave")).to_be_visible()
    expect(guest.chat_messages).to_have_text(["Hana Peace at last"])


def test_a_message_and_a_name_are_reported_where_they_are_seen(visit, scripts):
    [host] = scripts("Hana")
    link = host.host()
    for text in ("You are rubbish", "Only joking"):
        host.do("chat", link, text=text)
    guest = visit(viewport=UPRIGHT).join_as_guest(link, "Gil")

    for answer in ("Your report is with the moderators.", "You had already reported that."):
        guest.page.locator("#chat").get_by_role("button", name="Report").click()
        guest.page.get_by_label("You are rubbish").check()
        audit(guest, "a report of a message")
        guest.press("Send report")
        guest.sees(answer)
        guest.press("Close")

    guest.go(f"/players/{host.player}/")
    guest.press("Report")
    expect(guest.page.get_by_label("Their name")).to_be_checked()
    guest.press("Send report")
    guest.sees("Your report is with the moderators.")
    stranger = visit(f"/players/{host.player}/")
    stranger.press("Report")
    stranger.sees("Give a name or sign in to report.")


def test_an_events_name_and_a_ghost_are_reported(visit, server):
    host = Script(server, "Rudolf", PASSWORD)
    guest = visit(viewport=UPRIGHT)
    guest.be_guest("Gil")

    guest.go(host.post("events/", name="Rude night")["url"])
    guest.open_players()
    guest.press("Report")
    guest.page.get_by_label("About").select_option(label="The event “Rude night”")
    expect(guest.page.get_by_label("Its name")).to_be_checked()
    guest.press("Send report")
    guest.sees("Your report is with the moderators.")

    host.play(past := host.start(), ["draw"])
    resign(past, host)
    guest.go(past)
    guest.press("Challenge")
    guest.press("Race the ghosts yourself")
    guest.resign()
    guest.press("Report")
    expect(guest.page.get_by_label("About")).to_have_text("Rudolf’s ghost")
    guest.fill("Reason", "Too good")
    guest.press("Send report")
    guest.sees("Your report is with the moderators.")
