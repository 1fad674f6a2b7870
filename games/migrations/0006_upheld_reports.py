from typing import Any

from django.db import migrations, models


def uphold_reports_of_voided_games(apps: Any, schema_editor: Any) -> None:
    reports = apps.get_model("games", "Report").objects.using(schema_editor.connection.alias)
    reports.filter(game__status="voided").exclude(closed_at=None).update(upheld=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0005_restate_after_voids")]

    operations = [
        migrations.AddField(
            model_name="report",
            name="upheld",
            field=models.BooleanField(
                db_default=False, help_text="It was closed by voiding the game."
            ),
        ),
        migrations.RunPython(uphold_reports_of_voided_games, migrations.RunPython.noop),
    ]
