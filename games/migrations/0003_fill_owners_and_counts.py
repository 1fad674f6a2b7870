"""Gives stored races their owners, and stored games their counts of unturned cards."""

from contextlib import suppress
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery

from games import engine
from games.engine.cards import CARDS


def fill_owners(apps: Any, schema_editor: Any) -> None:
    """The maker took the first seat. If they left, it is now that of the player who took over."""
    races = apps.get_model("games", "Race").objects
    people = apps.get_model("games", "Seat").objects.filter(kind__in=["member", "guest"])
    for chosen, first_race in [
        (races.filter(series=""), OuterRef("code")),
        (races.exclude(series=""), OuterRef("series")),
    ]:
        seated = people.filter(race__code=first_race).order_by("id").values("user")
        chosen.update(owner=Subquery(seated[:1]))


def fill_counts(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects
    for pk in list(games.values_list("pk", flat=True)):
        game = games.select_related("race__deal").get(pk=pk)
        position = _last_position(game)
        hidden = sum(len(column.hidden) for column in position.columns)
        games.filter(pk=pk).update(stock=len(position.stock), hidden=hidden)


def _last_position(game: Any) -> engine.Position:
    race = game.race
    rules = engine.Rules(engine.VARIANTS[race.variant], race.worry_back, engine.Undo(race.undo))
    play = engine.Playthrough.deal(rules, CARDS)
    # A damaged game must not stop an upgrade. It counts as far as it replays.
    with suppress(engine.EngineError, TypeError, IndexError):
        play = engine.Playthrough.deal(rules, [CARDS[number] for number in race.deal.order])
        for text in game.moves.order_by("seq").values_list("text", flat=True):
            play = play.play(engine.Move.parse(text))
    return play.position


class Migration(migrations.Migration):
    dependencies = [("games", "0002_owners_and_counts")]

    operations = [
        migrations.RunPython(fill_owners, migrations.RunPython.noop),
        migrations.RunPython(fill_counts, migrations.RunPython.noop),
    ]
