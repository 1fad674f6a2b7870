from tests.people import Person, emblem_of, ok, refusal


def test_me_says_who_is_signed_in(visitor, ada, hal):
    guest = Person.guest("Gil")

    assert ok(ada.get("me/")) == {
        "player": "ada",
        "name": "Ada",
        "kind": "member",
        "program": False,
        **emblem_of(ada),
    }
    assert ok(hal.get("me/"))["program"] is True
    assert list(ok(guest.get("me/")).values())[:4] == [guest.player, "Gil", "guest", False]
    assert refusal(visitor.get("me/")) == (401, "not_signed_in")
