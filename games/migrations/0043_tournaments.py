import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0042_reports_of_events"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(  # so that a race can have a field called `round`
            model_name="round",
            name="race",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.race"
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="team",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="event",
            name="announced",
            field=models.BooleanField(
                default=False,
                help_text="Staff have marked it for the services in EMPEROR_ANNOUNCE.",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="approval",
            field=models.BooleanField(
                default=False, help_text="Entrants wait for an organiser's yes."
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="description",
            field=models.TextField(blank=True, max_length=2000),
        ),
        migrations.AddField(
            model_name="event",
            name="final",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="So many of an evening's best race once more, for the first places.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(2, "Must be from 2 to 64."),
                    django.core.validators.MaxValueValidator(64, "Must be from 2 to 64."),
                ],
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="held",
            field=models.BooleanField(
                default=False, help_text="The next round waits for an organiser."
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="organisers",
            field=models.ManyToManyField(
                blank=True,
                help_text="Besides the owner.",
                related_name="shared_events",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="pinned",
            field=models.ForeignKey(
                help_text="Said to everyone.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.remark",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="points_version",
            field=models.PositiveIntegerField(default=0, help_text="Counts changes to tables."),
        ),
        migrations.AddField(
            model_name="event",
            name="short_code",
            field=models.CharField(default="", max_length=6),
        ),
        migrations.AddField(
            model_name="event",
            name="team_counts",
            field=models.PositiveSmallIntegerField(
                default=3,
                help_text="How many score for a team in a round.",
                validators=[
                    django.core.validators.MinValueValidator(1, "Must be from 1 to 1,000."),
                    django.core.validators.MaxValueValidator(1000, "Must be from 1 to 1,000."),
                ],
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="teams",
            field=models.JSONField(blank=True, default=list, help_text="Their names."),
        ),
        migrations.AddField(
            model_name="race",
            name="grace",
            field=models.SmallIntegerField(
                blank=True,
                db_default=-1,
                default=-1,
                help_text="Seconds left after the first win. Null: no cut. -1: the usual time.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(-1, "Must be from -1 to 3,600."),
                    django.core.validators.MaxValueValidator(3600, "Must be from -1 to 3,600."),
                ],
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="round",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="races",
                to="games.round",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="began_at",
            field=models.DateTimeField(auto_now_add=True, default=django.utils.timezone.now),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="round",
            name="cut_ms",
            field=models.PositiveIntegerField(
                help_text="On the race clock: when a win in one heat ends them all.", null=True
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="heats",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="round",
            name="is_final",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="round",
            name="is_open",
            field=models.BooleanField(default=True, help_text="Until all of its races are over."),
        ),
        migrations.AddField(
            model_name="round",
            name="team_counts",
            field=models.PositiveSmallIntegerField(
                default=3, help_text="The event's, at the time."
            ),
        ),
        migrations.AddField(
            model_name="score",
            name="team",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AlterField(
            model_name="event",
            name="pause",
            field=models.PositiveSmallIntegerField(
                blank=True,
                default=60,
                help_text="Seconds between rounds. Null: until an organiser says.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(5, "Must be from 5 to 600."),
                    django.core.validators.MaxValueValidator(600, "Must be from 5 to 600."),
                ],
            ),
        ),
        migrations.AlterField(
            model_name="event",
            name="race",
            field=models.ForeignKey(
                help_text="Of the running or latest round. If that has heats, the first.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.race",
                to_field="code",
            ),
        ),
        migrations.CreateModel(
            name="EveningChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("planned_at", models.DateTimeField(help_text="Its usual start.")),
                ("starts_at", models.DateTimeField(help_text="Null: it is skipped.", null=True)),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="games.event",
                    ),
                ),
            ],
            options={
                "ordering": ["planned_at"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("event", "planned_at"), name="one_change_an_evening"
                    )
                ],
            },
        ),
    ]
