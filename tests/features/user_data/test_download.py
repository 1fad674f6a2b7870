"""The download has all that is kept about its owner."""

import json

import pytest

from accounts.models import Token, User
from tests.people import ok
from tests.reading import download
from tests.results import WON, finish

pytestmark = pytest.mark.usefixtures("known_deal")

# Each column that refers to a user, and the file that has its rows.
IN_THE_DOWNLOAD = {
    "account.json": ["Token.user", "User_groups.user", "User_user_permissions.user"],
    "admin-actions.json": ["LogEntry.user"],
    "games.json": ["Seat.user"],
    "races.json": [
        *("Race.host", "Race.owner", "Race.seed_chosen_by"),
        *("Absentee.user", "Applicant.user", "Exclusion.user", "Latecomer.user", "Mute.user"),
    ],
    "chat.json": ["Remark.user"],
    "connections.json": ["Access.user"],
    "ratings.json": ["Rating.user"],
    "ladder.json": ["LadderRating.user"],
    "reports.json": ["Report.reporter"],
    "moderated.json": ["Report.author"],
    "events.json": ["Event.owner", "Event.organisers", "Event_organisers.user", "Entrant.user"],
    "inbox.json": ["Notice.user"],
    "blocked.json": ["Block.user"],
}
LEFT_OUT = [
    *("Block.blocked", "Notice.sender"),  # they would tell someone who has blocked them
    "Voiding.moderator",  # which is also a line of their admin-actions.json
]


def files_of(client):
    archive = download(client)
    names = [name for name in archive.namelist() if name.startswith("account/")]
    return {name.removeprefix("account/"): json.loads(archive.read(name)) for name in names}


def test_every_model_that_refers_to_a_user_is_accounted_for():
    """For a new one, add to `personal_data`, and see that `delete_account` leaves no name in it."""
    relations = [
        field for field in User._meta.get_fields(include_hidden=True) if not field.concrete
    ]
    found = {f"{one.related_model.__name__}.{one.field.name}" for one in relations}

    assert found == set(LEFT_OUT).union(*IN_THE_DOWNLOAD.values())


def test_the_download_has_the_account_ratings_chat_and_reports(member, ada, bob):
    User.objects.filter(username="Ada").update(email="ada@example.org")
    code = finish((ada, 30), (bob, 20), rated=True)
    for person, rival in ((ada, "bob"), (bob, "ada")):
        ok(person.do("chat", code, text=f"Ça va, says {person.player}"))
        ok(person.do("report", code, player=rival, reason=f"Reported by {person.player}"))

    files = files_of(member)

    account, [rating], [game] = files["account.json"], files["ratings.json"], files["games.json"]
    assert (account["username"], account["email"]) == ("Ada", "ada@example.org")
    assert len(account["tokens"]) == 1
    assert rating["changes"] == [{"race": code, "before": 1500, "after": 1521}]
    assert (game["code"], game["status"], game["best"]) == (code, "resigned", 4)
    assert [(one["race"], one["text"]) for one in files["chat.json"]] == [(code, "Ça va, says ada")]
    assert [one["reason"] for one in files["reports.json"]] == ["Reported by ada"]
    assert [one["code"] for one in files["races.json"]["host"]] == [code]


def test_the_download_has_no_secret_seed_or_code_of_a_race_that_keeps_one_out(member, ada, bob):
    running, barred = ada.start(bob), bob.host(ada)
    ada.play(running, ["draw"])
    bob.play(running, WON["moves"][:5])
    ok(bob.do("remove", barred, player="ada", keep_out=True))

    files = files_of(member)

    assert [game["moves"] for game in files["games.json"]] == [[[0, "draw"]]]
    assert len(files["races.json"]["exclusion"]) == 1
    secrets = [ada.user.password, Token.objects.get(user=ada.user).digest, WON["seed"], barred]
    assert [secret for secret in secrets if f'"{secret}"' in json.dumps(files)] == []
