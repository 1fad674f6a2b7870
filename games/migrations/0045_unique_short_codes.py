from django.db import migrations, models

import games.models.event


class Migration(migrations.Migration):
    dependencies = [("games", "0044_rounds_of_races")]

    operations = [
        migrations.RemoveField(model_name="round", name="race"),
        migrations.AlterField(
            model_name="event",
            name="short_code",
            field=models.CharField(
                default=games.models.event.new_short_code,
                help_text="For typing.",
                max_length=6,
                unique=True,
            ),
        ),
    ]
