"""A sprint in its lobby gives back a deal that was graded for the whole game, and gets another."""

from typing import Any

from django.db import migrations
from django.db.models import F


def give_back_deals(apps: Any, schema_editor: Any) -> None:
    lobbies = apps.get_model("games", "Race").objects.filter(status="lobby", winnable=True)
    unsuited = lobbies.filter(target__lt=F("deal__target"))
    apps.get_model("games", "Deal").objects.filter(races__in=unsuited).update(pooled=True)
    unsuited.update(deal=None)


class Migration(migrations.Migration):
    dependencies = [("games", "0029_deals_to_a_line")]

    operations = [migrations.RunPython(give_back_deals, migrations.RunPython.noop)]
