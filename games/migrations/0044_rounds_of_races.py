import secrets
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery

LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def link_races_to_rounds(apps: Any, schema_editor: Any) -> None:
    races, rounds = (apps.get_model("games", name).objects for name in ("Race", "Round"))
    own_round = rounds.filter(race=OuterRef("pk")).values("pk")
    races.filter(pk__in=rounds.values("race")).update(round=Subquery(own_round))
    rounds.update(began_at=Subquery(races.filter(pk=OuterRef("race")).values("created_at")))
    rounds.filter(race__status__in=["finished", "cancelled"]).update(is_open=False)


def give_short_codes(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("games", "Event").objects
    ids = list(events.values_list("pk", flat=True))
    codes: set[str] = set()
    while len(codes) < len(ids):
        codes.add("".join(secrets.choice(LETTERS) for _ in range(6)))
    for pk, code in zip(ids, codes, strict=True):
        events.filter(pk=pk).update(short_code=code)


class Migration(migrations.Migration):
    dependencies = [("games", "0043_tournaments")]

    operations = [
        migrations.RunPython(link_races_to_rounds, migrations.RunPython.noop),
        migrations.RunPython(give_short_codes, migrations.RunPython.noop),
    ]
