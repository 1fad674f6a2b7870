from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0046_announcements_and_evening_notices"),
    ]

    operations = [
        migrations.AlterField(
            model_name="report",
            name="kind",
            field=models.CharField(
                choices=[
                    ("game", "Game"),
                    ("message", "Chat message"),
                    ("name", "Name"),
                    ("event", "Event's words"),
                ],
                db_default="game",
                default="game",
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="text",
            field=models.CharField(db_default="", help_text="As it was.", max_length=2000),
        ),
    ]
