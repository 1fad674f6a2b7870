"""The notice on pages, in the API and on sockets, and the admin's page."""

import pytest
from django.contrib.admin.models import LogEntry

from games.features.maintenance.actions import turn_off, turn_on
from games.races.maintenance import notice
from tests.admin.helpers import staff, words
from tests.features.events.club import Club
from tests.people import ok
from tests.server import wait_until

PAGE = "/admin/games/maintenance/"
PAUSED = "<b>New races are paused for maintenance.</b>"


def test_every_kind_of_page_has_the_notice_with_its_message_as_text(client, ada):
    race, event = ada.host(), Club(ada).code
    paths = ["/", "/learn/", "/accounts/login/", "/nowhere/", f"/e/{event}/", f"/e/{event}/tv/"]
    paths += [f"/r/{race}/", f"/r/{race}/tv/", f"/r/{race}/overlay/"]
    assert f"<p hidden>{PAUSED}" in client.get("/").text

    turn_on("<i>Soon</i>")

    for path in paths:
        assert f"<p>{PAUSED} <bdi>&lt;i&gt;Soon&lt;/i&gt;</bdi>" in client.get(path).text, path
    assert "<bdi>&lt;i&gt;Soon&lt;/i&gt;</bdi>" in client.get("/admin/login/").text


def test_the_api_tells_anyone(visitor):
    assert ok(visitor.get("maintenance/")) == {"maintenance": None}
    turn_on("Soon.")
    assert ok(visitor.get("maintenance/")) == {"maintenance": {"message": "Soon."}}


def test_open_sockets_are_told_in_their_pongs(site, ada):
    sockets = [site.connect(ada, ada.host()), site.follow(ada, "me/inbox/")]

    def all_hear(expected):
        for socket in sockets:
            socket.send({"type": "ping"})
        return [socket.answer().get("maintenance", "nothing") for socket in sockets] == expected

    turn_on("Soon.")
    wait_until(lambda: all_hear([{"message": "Soon."}] * 2))
    turn_off()
    wait_until(lambda: all_hear(["nothing"] * 2))


def test_the_admins_buttons_switch_it_and_are_in_the_history(ada):
    operator, code = staff("change_maintenance"), ada.start(time_limit=60)

    page = operator.post(PAGE, {"message": " Back  soon. "}, follow=True)
    assert notice() == {"message": "Back soon."}
    assert "1 race is running. The wait is at most 1 minute." in page.text
    ok(ada.do("resign", code))
    assert "The running races have ended." in operator.get(PAGE).text
    for _ in range(2):
        operator.post(PAGE, {"off": "", "message": "x" * 201})

    assert notice() is None
    entries = ["Turned it on. The notice says: “Back soon.”", "Turned it off."]
    assert [entry.change_message for entry in LogEntry.objects.order_by("id")] == entries
    assert entries[0] in words(operator.get(f"{PAGE}1/history/").text)


@pytest.mark.parametrize(
    ("message", "cause"), [("x" * 201, "at most 200 characters"), ("a\x07", "control characters")]
)
def test_the_admin_names_what_is_wrong_with_a_message(admin, message, cause):
    assert cause in admin.post(PAGE, {"message": message}).text
    assert notice() is None


def test_a_moderator_may_not_switch_it(moderator):
    assert [moderator.get(PAGE).status_code, moderator.post(PAGE).status_code] == [403, 403]
    assert notice() is None
