from playwright.sync_api import expect


def test_spectators_and_finished_players_do_not_reach_those_still_playing(visit, scripts):
    host, spectator = scripts("Hana", "Sam")
    link = host.host()
    playing, done = visit(link).join_as_guest("Pia"), visit(link).join_as_guest("Don")
    host.do("start", link)
    done.resign()
    done.sees("Players see this only once they finish.")
    done.say("Ace under the king")
    expect(done.remarks).to_have_text(["Don Ace under the king (hidden from players)"])
    spectator.do("chat", link, text="Two under that")
    host.do("chat", link, text="No spoilers")

    expect(playing.remarks).to_have_text(["Hana No spoilers"])
    expect(playing.page.get_by_text("Players see this only")).to_be_hidden()
    playing.resign()
    expect(playing.remarks).to_contain_text(["Ace under", "Two under", "No spoilers"])


def test_the_host_mutes_and_unmutes_and_remarks_stay_text(visit):
    host = visit().be_guest("Hana")
    guest = visit(host.create_race()).join_as_guest("Gil")
    guest.say("<img src=x> &amp;")
    expect(host.remarks).to_have_text(["Gil <img src=x> &amp;"])

    host.press("Mute Gil")
    guest.sees("The host has muted you.")
    expect(guest.page.get_by_label("Message", exact=True)).to_be_hidden()
    expect(host.remarks).to_have_count(0)

    host.press("Unmute Gil")
    guest.say("Sorry")
    expect(host.remarks).to_contain_text(["<img", "Sorry"])


def test_a_refused_remark_is_explained_and_stays_in_its_field(visit):
    host = visit().be_guest("Hana")
    host.create_race()
    host.tolerate("429")
    refusal = {"code": "rate_limited", "message": "Wait a moment."}
    host.page.route("**/chat/", lambda route: route.fulfill(status=429, json=refusal))
    host.say("Anyone there?")
    host.sees("Wait a moment.")
    expect(host.page.get_by_label("Message", exact=True)).to_have_value("Anyone there?")
