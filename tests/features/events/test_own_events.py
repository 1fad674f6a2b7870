from tests.people import ok, refusal


def events_of(person):
    return [(row["name"], row["owner"]) for row in ok(person.get("me/events/"))["results"]]


def test_your_events_are_those_that_you_organise_or_joined_with_the_past_ones_last(
    visitor, ada, bob, cy
):
    _, joined, past = (ok(ada.post("events/", name=name)) for name in ("Own", "Joined", "Past"))
    ok(bob.post(f"events/{joined['code']}/join/"))
    ok(ada.post(f"events/{past['code']}/cancel/"))

    assert events_of(ada) == [("Joined", "ada"), ("Own", "ada"), ("Past", "ada")]
    assert [row["url"] for row in ok(bob.get("me/events/"))["results"]] == [joined["url"]]
    assert events_of(cy) == []
    assert refusal(visitor.get("me/events/")) == (401, "not_signed_in")
