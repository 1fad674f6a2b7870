"""Makes the figures that a void left behind agree: rating histories, and personal bests."""

from typing import Any

from django.db import migrations

_IN_HISTORY = ("race__finished_at", "race_id")


def chain_rating_changes(apps: Any, schema_editor: Any) -> None:
    """Each change keeps its gain, and ends where the next begins. No rating changes."""
    changes = apps.get_model("games", "RatingChange").objects
    latest_first = [f"-seat__{field}" for field in _IN_HISTORY]
    for user, variant, mu in list(
        apps.get_model("games", "Rating").objects.values_list("user", "variant", "mu")
    ):
        own = changes.filter(seat__user=user, seat__race__variant=variant).order_by(*latest_first)
        before = mu
        for pk, stored, gain in list(own.values_list("pk", "mu_before", "mu_gain")):
            before -= gain
            if abs(before - stored) > 1e-9:
                changes.filter(pk=pk).update(mu_before=before)


def mark_personal_bests(apps: Any, schema_editor: Any) -> None:
    """Gives later games the marks that a voided one had kept from them."""
    seats = apps.get_model("games", "Seat").objects
    finished = seats.filter(race__finished_at__isnull=False).exclude(race__status="cancelled")
    eligible = finished.filter(game__hinted=False, race__seed_chosen=False, race__together=False)
    eligible = eligible.exclude(race__undo="free")
    voided = eligible.filter(game__status="voided", user__isnull=False).order_by()
    for user, variant in set(voided.values_list("user", "race__variant")):
        own = eligible.filter(user=user, race__variant=variant).exclude(game__status="voided")
        highest, fastest = 0, float("inf")
        for seat in own.select_related("game").order_by(*_IN_HISTORY):
            records = []
            if seat.game.best > highest:
                highest = seat.game.best
                records.append("best")
            if seat.game.status == "won" and seat.game.best_ms < fastest:
                fastest = seat.game.best_ms
                records.append("fastest")
            if records != seat.records:
                seats.filter(pk=seat.pk).update(records=records)


class Migration(migrations.Migration):
    dependencies = [("games", "0004_reports_may_repeat")]

    operations = [
        migrations.RunPython(chain_rating_changes, migrations.RunPython.noop),
        migrations.RunPython(mark_personal_bests, migrations.RunPython.noop),
    ]
