import re

import pytest

from games.engine import commitment
from games.models import Deal, Move, Remark, Report
from games.races.chat import say
from games.races.lobby import leave_race
from games.races.moves import resign

from .helpers import (
    CHAT_MESSAGES,
    DEALS,
    GAMES,
    LISTS,
    RACES,
    daily_try,
    finish,
    finished,
    found,
    game_of,
    lobby,
    member,
    reported,
    running,
    url,
)

SEED = "friday night"


def one_player_done():
    race = running("root", "Ada", seed=SEED, moves=["draw"], watch="open")
    return resign(race.code, member("root"))


def unfinished_races():
    return [
        lobby(seed=SEED),
        running(seed=SEED, countdown=60),
        running(seed=SEED, moves=["draw"]),
        one_player_done(),
        leave_race(lobby(seed=SEED).code, member("Ada")),
    ]


def everything(client, *races):
    """Every answer that the admin gives about races, to someone who has guessed their seed."""
    rows = [row for race in races for row in (race, race.deal, *race.games.order_by("pk"))]
    rows += [member("Ada"), *Report.objects.all()]
    asks = [(url(row, view), {}) for row in rows for view in ("change", "history", "delete")]
    terms = ["", SEED, SEED[:3], commitment(SEED)[:8], "draw", "ada", *(r.code for r in races)]
    asks += [(path, {"q": term}) for path in LISTS for term in terms]
    asks += [
        (path, {"with_seed": term}) for path in (RACES, GAMES) for term in (SEED, commitment(SEED))
    ]
    asks += [(GAMES, {"q": f'ada "{SEED}"'})]
    asks += [(path, {"o": column}) for path in (DEALS, RACES) for column in range(-6, 7)]
    for model, field in [("race", "deal"), ("game", "race"), ("move", "game")]:
        source = {"app_label": "games", "model_name": model, "field_name": field}
        asks += [("/admin/autocomplete/", source | {"term": term}) for term in terms[:4]]
    answers = (client.get(*ask).text for ask in asks)
    return [re.sub('name="csrfmiddlewaretoken" value=".*?"', "", text) for text in answers]


@pytest.mark.slow
def test_no_answer_depends_on_the_deal_or_the_moves_of_an_unfinished_race(admin, clock):
    finished("bob", seed="middle")
    races = unfinished_races()
    before = everything(admin, *races)

    for race in races:
        other = Deal.of("zulu")
        other.pk = race.deal_id
        other.save()
    Move.objects.update(text="t1-f")

    assert everything(admin, *races) == before


def test_no_answer_depends_on_the_deal_the_moves_or_the_talk_of_a_sealed_race(admin, clock):
    race = daily_try(clock, seed=SEED)
    reported(race, SEED)
    say(race.code, race.host, SEED)
    before = everything(admin, race)

    other = Deal.of("zulu")
    other.pk, other.line = race.deal_id, ["draw"]
    other.save()
    Move.objects.update(text="t1-f")
    Report.objects.update(reason="zulu")
    Remark.objects.update(text="zulu")

    assert everything(admin, race) == before
    clock.advance(days=2)
    for row in (race, Report.objects.get(), Remark.objects.get()):
        assert "zulu" in admin.get(url(row)).text


def test_a_pooled_deal_gives_nothing_away(admin):
    deal = Deal.of(SEED)
    deal.pooled, deal.line = True, ["t7-t3"]
    deal.save()

    for page in (admin.get(DEALS), admin.get(url(deal))):
        assert not re.search(f"{SEED}|{deal.commitment}|t7-t3|card-row", page.text)
    assert found(admin, DEALS, q=deal.commitment) == []


def test_a_racing_admin_does_not_hear_the_spectators(admin, moderator):
    race = running("root", "Ada")
    say(race.code, member("Ada"), "Good luck")
    say(race.code, member("cy"), "An ace is next")
    heard, held_back = race.chat.order_by("id")

    assert found(admin, CHAT_MESSAGES) == [heard]
    assert found(admin, CHAT_MESSAGES, q="an ace") == []
    for view in ("change", "history", "remove"):
        assert "An ace" not in admin.get(url(held_back, view), follow=True).text
    assert found(moderator, CHAT_MESSAGES, q="an ace") == [held_back]
    finish(race)
    assert found(admin, CHAT_MESSAGES) == [held_back, heard]


def test_a_running_game_says_why_it_has_no_board(admin):
    race = running(moves=["draw"])

    assert "secret until the race is finished" in admin.get(url(game_of(race))).text
    finish(race)
    assert "replay-boards" in admin.get(url(game_of(race))).text


def test_a_deal_that_no_race_has_used_is_secret(admin):
    deal = Deal.of(SEED)
    deal.save()

    assert SEED not in admin.get(url(deal)).text
    assert found(admin, DEALS, q=SEED) == []


@pytest.mark.parametrize("path", [DEALS, RACES, GAMES])
def test_a_commitment_does_not_find_an_unfinished_race(admin, path):
    running(seed=SEED)

    assert found(admin, path, q=commitment(SEED)) == []


def test_a_seed_finds_the_finished_race_but_not_its_unfinished_twin(admin):
    over, _ = finished(seed=SEED), running(seed=SEED)

    assert found(admin, RACES, q=SEED) == [over]
    assert found(admin, DEALS, q=SEED) == [over.deal]
    assert found(admin, GAMES, q=SEED) == [game_of(over)]


def test_an_unfinished_race_does_not_lead_to_its_finished_twin(admin):
    over, twin = finished(seed=SEED), running(seed=SEED)

    for path in (DEALS, RACES, GAMES):
        assert found(admin, path, q=commitment(SEED)) == []
    for row in (twin, twin.deal, game_of(twin)):
        assert not re.search(f"{SEED}|{commitment(SEED)}|{over.code}", admin.get(url(row)).text)
    finish(twin)
    assert found(admin, RACES, q=commitment(SEED)) == [twin, over]


@pytest.mark.parametrize(
    ("path", "lookup"),
    [
        (DEALS, "seed"),
        (DEALS, "seed__startswith"),
        (DEALS, "order__0"),
        (DEALS, "order__icontains"),
        (DEALS, "commitment__exact"),
        (RACES, "deal__seed__gt"),
        (RACES, "games__moves__text"),
        (GAMES, "race__deal__seed__regex"),
        (GAMES, "moves__text"),
        ("/admin/accounts/user/", "seats__race__deal__seed"),
        ("/admin/accounts/user/", "tokens__digest__startswith"),
        ("/admin/accounts/user/", "password__startswith"),
    ],
)
def test_a_lookup_that_no_filter_offers_is_refused(admin, path, lookup):
    assert admin.get(path, {lookup: "1"}).status_code == 400


def test_a_deal_cannot_be_opened_by_its_seed(admin):
    lobby(seed="guess")

    assert admin.get(f"{DEALS}guess/change/", {"_to_field": "seed"}).status_code == 400
