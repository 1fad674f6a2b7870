import json

import pytest

from accounts.actions import transfer_games
from accounts.models import User
from emperor_site.common import limits
from games.features.invitations.feeds import read_inboxes
from games.features.invitations.jobs import clear_old_notices
from games.features.moderation.actions import void_game
from games.features.user_data.actions import delete_account
from games.models import Game, Notice
from tests import made_up_language
from tests.features.events.club import Club, later
from tests.made_up_language import faults_in_page, made_up
from tests.people import Person, emblem_of, ok, refusal
from tests.reading import download
from tests.results import finish
from tests.text import main_of, words
from tests.vectors import moves_to


def inbox(person, *fields):
    notices = ok(person.get("me/inbox/"))["results"]
    return [tuple(one[field] for field in ("kind", "player", *fields)) for one in notices]


def invite(person, player):
    code = person.host()
    ok(person.do("invite", code, player=player))
    return code


def race_ghost(person, source, best):
    code = person.start(ghosts=source, seats=1)
    person.play(code, moves_to(best))
    ok(person.do("resign", code))
    return code


def test_an_invitation_waits_in_the_inbox_and_a_repeat_adds_none(ada, bob, cy, visitor):
    code = invite(bob, " ADA ")
    ok(bob.do("invite", code, player="ada"))
    second = invite(cy, "@Ada")

    assert inbox(ada, "race", "open") == [
        ("invitation", "cy", second, True),
        ("invitation", "bob", code, True),
    ]
    ok(ada.do("join", code))
    ok(cy.do("start", second))
    assert [is_open for *_, is_open in inbox(ada, "open")] == [False, False]
    assert (inbox(bob), refusal(visitor.get("me/inbox/"))) == ([], (401, "not_signed_in"))


def test_an_invitation_that_was_dismissed_comes_anew_when_it_is_sent_again(ada, bob):
    code = invite(bob, "ada")
    [(*_, first)] = inbox(ada, "id")
    ok(ada.post("me/inbox/seen/", ids=[first]))

    ok(bob.do("invite", code, player="ada"))

    [(*_, second, seen)] = inbox(ada, "id", "seen")
    assert (second > first, seen) == (True, False)


def test_a_challenge_stays_on_the_front_page_until_it_is_raced(member, ada, bob, known_deal, clock):
    source = finish((bob, len(moves_to(3))))
    race_ghost(ada, source, 1)
    clock.advance(minutes=1)
    ok(bob.do("challenge", source, player="ada"))
    member.get("/inbox/")
    ok(ada.do("leave", ada.host(ghosts=source)))

    assert "bob challenges you" in words(member.get("/").text)
    race_ghost(ada, source, 1)
    assert "challenges you" not in member.get("/").text


def test_only_its_reader_can_decline_a_challenge(member, ada, bob, cy, known_deal):
    source = finish((bob, 0))
    for friend in ("ada", "cy"):
        ok(bob.do("challenge", source, player=friend))

    for notice in Notice.objects.all():
        member.post(f"/inbox/{notice.pk}/decline/")

    assert (inbox(ada), inbox(cy)) == ([], [("challenge", "bob")])


@pytest.mark.parametrize(
    ("voided", "heard_of", "challenges"),
    [("bob", ["cy"], 1), ("ghost~1", ["cy"], 1), ("ada", [], 0)],
)
def test_an_inbox_says_nothing_of_a_voided_game(
    ada, bob, cy, known_deal, voided, heard_of, challenges
):
    source = finish((ada, len(moves_to(3))))
    ok(ada.do("challenge", source, player="bob"))
    beaten = race_ghost(bob, source, 4)
    race_ghost(cy, source, 4)

    void_game(Game.objects.get(race__code__in=[source, beaten], seats__player=voided))

    assert ([player for _, player in inbox(ada)], len(inbox(bob))) == (heard_of, challenges)


def test_entrants_hear_the_latest_of_a_new_time_an_early_start_or_the_end(ada, bob, cy, clock):
    club = Club(ada, ada, bob, cy, starts_at=later(days=1))

    def heard():
        return [[says for *_, says in inbox(person, "says")] for person in (ada, bob, cy)]

    ok(club.change(starts_at=later(days=2)))
    assert heard() == [[], ["has changed its start"], ["has changed its start"]]
    clock.advance(hours=1)
    club.come(ada, bob)
    club.start()
    assert heard() == [
        [],
        ["has changed its start"],
        ["started early, in place of the time that was planned"],
    ]
    ok(club.do("cancel"))
    assert heard() == [[], ["was cancelled"], ["was cancelled"]]
    assert inbox(cy, "name", "event", "race", "path") == [
        ("event_cancelled", None, "Club night", club.code, None, f"/e/{club.code}/")
    ]


def test_a_guest_finds_that_their_event_was_cancelled_on_their_front_page(client, ada):
    club = Club(ada, starts_at=later(days=1))
    client.post(f"/e/{club.code}/", {"name": "Gil"})

    ok(club.do("cancel"))

    assert "Club night was cancelled Open" in words(client.get("/").text)
    assert "Club night was cancelled" in words(client.get("/inbox/").text)


def test_who_can_invite_whom(ada, bob, cy):
    code, gil = ada.host(cy), Person.guest("Gil")
    ok(ada.do("remove", code, player="cy", keep_out=True))

    assert refusal(bob.do("invite", code, player="cy")) == (403, "not_seated")
    for player in ("nobody", gil.player, "Gil"):
        assert refusal(ada.do("invite", code, player=player)) == (404, "not_found")
    assert refusal(ada.do("invite", code, player="ada")) == (400, "invalid")
    assert refusal(ada.do("invite", code, player="cy")) == (403, "not_allowed")
    assert refusal(ada.do("challenge", code, player="bob")) == (409, "not_finished")
    ok(ada.do("start", code))
    assert refusal(ada.do("invite", code, player="bob")) == (409, "race_started")
    assert not Notice.objects.exists()


def test_a_blocked_inviter_is_not_heard_and_not_told(ada, bob):
    invite(bob, "ada")

    assert ok(ada.post("me/blocks/", player="BOB", blocked=True))["results"][0]["player"] == "bob"
    invite(bob, "ada")

    assert inbox(ada) == []
    assert ok(ada.post("me/blocks/", player="bob", blocked=False))["results"] == []
    invite(bob, "ada")
    assert inbox(ada) == [("invitation", "bob")]


def test_blocks_have_a_limit_and_unblocking_makes_room(ada, bob, cy, monkeypatch):
    monkeypatch.setattr("games.features.invitations.actions.MOST_BLOCKS", 1)
    ok(ada.post("me/blocks/", player="bob", blocked=True))

    assert refusal(ada.post("me/blocks/", player="cy", blocked=True)) == (403, "not_allowed")
    ok(ada.post("me/blocks/", player="bob", blocked=False))
    assert ok(ada.post("me/blocks/", player="cy", blocked=True))["results"][0]["player"] == "cy"


def test_a_block_follows_a_guest_who_signs_in(ada, bob):
    gil = Person.guest("Gil")
    ok(ada.post("me/blocks/", player=gil.player, blocked=True))

    transfer_games(User.objects.get(name="Gil"), User.objects.get(name="bob"))

    invite(bob, "ada")
    assert inbox(ada) == []


def test_invitations_are_limited_for_a_sender_and_from_all_guests(ada, bob, throttled):
    names = [User.objects.create_user(f"friend{n}").username for n in range(21)]
    code, guests = ada.host(), [Person.guest("Gil") for _ in range(6)]
    lobbies = [guest.host() for guest in guests]
    throttled(limits.INVITATIONS)
    throttled(limits.INVITATIONS_BY_GUESTS)

    by_ada = [ada.do("invite", code, player=name) for name in names]
    by_guests = [
        one.do("invite", to, player="bob") for one, to in zip(guests, lobbies, strict=True)
    ]

    assert [answer.status_code for answer in by_ada] == [200] * 20 + [429]
    assert [answer.status_code for answer in by_guests] == [200] * 5 + [429]


def test_a_challenger_hears_how_it_went(ada, bob, cy, known_deal):
    source = finish((ada, len(moves_to(3))))
    ok(ada.do("challenge", source, player="bob"))
    assert inbox(bob, "path", "open") == [("challenge", "ada", f"/r/{source}/ghosts/", True)]

    beaten, lost = race_ghost(bob, source, 4), race_ghost(cy, source, 2)
    race_ghost(ada, source, 5)

    assert inbox(bob, "open") == [("challenge", "ada", False)]
    assert inbox(ada, "race", "outcome", "says") == [
        ("ghost_raced", "cy", lost, "behind", "lost to your ghost"),
        ("ghost_raced", "bob", beaten, "ahead", "beat your ghost"),
    ]


def test_a_guests_ghost_is_heard_of_after_they_sign_in(ada, bob, known_deal):
    race_ghost(ada, finish((Person.guest("Gil"), len(moves_to(3)))), 3)

    transfer_games(User.objects.get(name="Gil"), User.objects.get(name="bob"))

    assert inbox(bob, "outcome") == [("ghost_raced", "ada", "tied")]


def test_a_socket_has_what_is_new_until_it_is_seen_or_too_late(site, ada, bob):
    first = invite(bob, "ada")
    socket = site.follow(ada, "me/inbox/")

    def has(*codes):
        return socket.until(lambda view: tuple(one["race"] for one in view["news"]) == codes)

    second = invite(bob, "ada")
    ids = [one["id"] for one in has(second, first)["news"]]
    ok(bob.post("me/inbox/seen/", ids=ids))
    ok(ada.post("me/inbox/seen/", ids=ids[:1]))
    has(first)
    ok(bob.do("start", first))
    has()

    stranger = site.open("/ws/v1/me/inbox/", {})
    assert [stranger.receive()["code"] for _ in range(2)] == ["not_signed_in", 4401]


def test_a_socket_calls_a_player_to_their_round_until_their_game_is_over(site, ada, bob):
    club = Club(bob, ada, bob)
    socket = site.follow(ada, "me/inbox/")

    code = club.start()

    call = socket.until(lambda view: view["call"])["call"]
    assert call == {
        "event": club.code,
        "name": "Club night",
        "round": 1,
        "is_final": False,
        "path": f"/r/{code}/",
    }
    ok(ada.do("resign", code))
    socket.until(lambda view: view["call"] is None)


def test_many_inboxes_are_read_in_four_queries(ada, bob, cy, django_assert_num_queries):
    invitations = [invite(cy, "ada"), invite(cy, "bob"), invite(ada, "bob")]
    first, second = Club(ada, ada).start(), Club(bob, bob).start()
    users = [str(person.user.pk) for person in (ada, bob, cy)]

    with django_assert_num_queries(4):
        inboxes = [fields for _contents, fields in read_inboxes(users).values()]

    news = [[notice["race"] for notice in inbox["news"]] for inbox in inboxes]
    assert news == [[invitations[0]], [invitations[2], invitations[1]], []]
    calls = [inbox["call"] and inbox["call"]["path"] for inbox in inboxes]
    assert calls == [f"/r/{first}/", f"/r/{second}/", None]


def test_rivals_are_the_members_raced_lately(ada, bob, cy, known_deal):
    finish((ada, 0), (cy, 0), (Person.guest("Gil"), 0))
    finish((bob, 0), (ada, 0))
    ada.host(Person.member("dee"))

    assert [one["player"] for one in ok(ada.get("me/rivals/"))["results"]] == ["bob", "cy"]


def test_the_pages_show_a_notice_and_block_its_sender(member, ada, bob):
    invite(bob, "ada")

    assert "bob invites you to a race Open" in words(member.get("/").text)
    assert ["New ·" in words(member.get("/inbox/").text) for _ in range(2)] == [True, False]
    assert "Unblock bob" in member.post("/inbox/", {"block": "bob"}, follow=True).text
    assert "invites you" not in member.get("/").text


def test_notices_are_downloaded_and_go_with_their_sender_or_with_age(member, ada, bob, cy, clock):
    invite(bob, "ada")
    invite(cy, "ada")
    dee = Person.member("dee")
    ok(ada.post("me/blocks/", player=dee.player, blocked=True))
    archive = download(member)
    assert [one["name"] for one in json.loads(archive.read("account/inbox.json"))] == ["cy", "bob"]
    assert json.loads(archive.read("account/blocked.json")) == [
        {"player": "dee", "name": "dee", **emblem_of(dee)}
    ]

    delete_account(User.objects.get(username="cy"))
    clock.advance(days=89)
    clear_old_notices()
    assert inbox(ada) == [("invitation", "bob")]
    clock.advance(days=2)
    clear_old_notices()
    assert inbox(ada) == []


def test_pages_word_a_notice_for_their_reader_and_the_api_in_english(
    member, ada, bob, cy, known_deal, settings
):
    invite(Person.guest("<i>Gil"), "ada")
    ok(bob.do("challenge", finish((bob, 0)), player="ada"))
    race_ghost(bob, finish((ada, 0)), 2)
    ok(Club(bob, ada).do("cancel"))
    ok(ada.post("me/blocks/", player="cy", blocked=True))
    made_up_language.add_to(settings)
    member.defaults["HTTP_ACCEPT_LANGUAGE"] = made_up_language.CODE

    front_page, page = member.get("/"), member.get("/inbox/")

    assert made_up("%s was cancelled") % "<b><bdi>Club night</bdi></b>" in front_page.text
    mark = ok(ada.get("me/inbox/"))["results"][-1]["mark"]
    names = ["<i>Gil", f"guest {mark}", "bob", "cy", "Club night"]
    assert faults_in_page(main_of(page), names) == []
    newest = member.get("/api/v1/me/inbox/").json()["results"][0]
    assert (newest["says"], newest["action"]) == ("was cancelled", "Open")
