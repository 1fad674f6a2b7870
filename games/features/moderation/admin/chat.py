"""The chat of all races."""

from django.contrib import admin
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest

from accounts.models import User
from games.admin import display, history, search
from games.admin.display import column
from games.admin.history import raced_by
from games.admin.lists import FindingAdmin
from games.admin.moderating import SEATED, ModeratorAction, admin_of
from games.features.moderation.actions import remove_chat_message
from games.models import Race, Remark
from games.models.race import sealed_now


def _stake_in(message: Remark, moderator: User) -> str:
    if message.user_id == moderator.pk:
        return "That remark is your own."
    return SEATED if moderator.seats.filter(race=message.race).exists() else ""


def _place_of(message: Remark) -> Model:
    place = message.race or message.event
    assert place
    return place


def _lines_for_removal(message: Remark) -> list[tuple[Model, str]]:
    lines: list[tuple[Model, str]] = [(_place_of(message), history.removal_of(message))]
    if message.user:
        lines.append(
            (message.user, f"Removed a remark of theirs. See the history of {_place_of(message)}.")
        )
    return lines


REMOVE = ModeratorAction(
    "remove",
    "Remove",
    effect="It disappears from everyone's chat. Its race's or event's history keeps its words.",
    done="Removed a remark.",
    perform=remove_chat_message,
    secret_reason=True,
    needs_reason=False,
    stake=_stake_in,
    lines=_lines_for_removal,
    back_to_list=True,
)


@admin.register(Remark)
class RemarkAdmin(FindingAdmin):
    moderator_actions = [REMOVE]
    list_display = ["text", "said", "speaker", "race_link"]
    race_field, day_field = "race", "created_at"
    list_select_related = ["race", "event", "user"]
    fields = ["text", "speaker", "race_link", "aside", "created_at"]
    search_help_text = (
        "Any mix of words, player, race's code, day and seed. "
        "Left out for now: today's daily deal, and spectators of a race that you are in."
    )

    said = column(
        Remark, "Said", lambda message: display.day_and_time(message.created_at), "created_at"
    )
    speaker = column(Remark, "By", lambda message: display.player_links([message]))
    race_link = column(Remark, "In", lambda message: display.link(_place_of(message)))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Remark]:
        """Without what may name cards that this admin has yet to turn, so no search finds it."""
        own = Race.objects.filter(raced_by(admin_of(request)))
        messages = super().get_queryset(request).exclude(aside=True, race__in=own)
        return messages.exclude(race__in=Race.objects.filter(sealed_now()))

    def by_person(self, person: Q) -> Q:
        return person

    def matching(self, term: str, request: HttpRequest) -> Q:
        return super().matching(term, request) | search.containing(term, "text")

    def describe(self, row: Remark) -> str:
        return f"{row.name}: {row.text}"
