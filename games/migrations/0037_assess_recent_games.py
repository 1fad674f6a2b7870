import re
from typing import Any

from django.db import migrations

NEWEST_GAMES, FEWEST_MOVES = 5000, 12


def assess_recent_games(apps: Any, schema_editor: Any) -> None:
    """A job works through them, and passes over those that affect nobody."""
    pending = apps.get_model("games", "PendingAssessment")
    played = apps.get_model("games", "Seat").objects.filter(
        kind__in=["member", "guest"], race__status="finished", game__seq__gte=FEWEST_MOVES
    )
    games = played.order_by("-game").values_list("game", flat=True).distinct()[:NEWEST_GAMES]
    pending.objects.bulk_create(pending(pk=game) for game in games)


def store_figures_of_flags(apps: Any, schema_editor: Any) -> None:
    """Their reasons read "31 decisions in the first 9.5 s."."""
    flags = apps.get_model("games", "Report").objects.filter(source="pace")
    for pk, reason in list(flags.values_list("pk", "reason")):
        if found := re.fullmatch(r"(\d+) decisions in the first ([\d.]+) s\.", reason):
            figures = {"decisions": int(found[1]), "ms": round(1000 * float(found[2])), "others": 0}
            flags.filter(pk=pk).update(figures=figures, reason="")


class Migration(migrations.Migration):
    dependencies = [("games", "0036_assessments")]

    operations = [
        migrations.RunPython(assess_recent_games, migrations.RunPython.noop),
        migrations.RunPython(store_figures_of_flags, migrations.RunPython.noop),
    ]
