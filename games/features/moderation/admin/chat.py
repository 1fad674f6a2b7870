from django.contrib import admin
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.admin import display, history, search
from games.admin.display import column, time_column
from games.admin.lists import SearchFormAdmin
from games.admin.moderating import ModeratorAction
from games.features.moderation.actions import remove_chat_message
from games.models import Race, Remark
from games.models.race import sealed_now

from . import conflicts


def _place_of(message: Remark) -> Model:
    place = message.race or message.event
    assert place
    return place


def _log_entries(message: Remark) -> list[tuple[Model, str]]:
    place = _place_of(message)
    entries = [(place, history.removal_of(message))]
    if message.user:
        entries.append((message.user, f"Removed a remark of theirs. See the history of {place}."))
    reports = message.reports.filter(closed_at=None)
    return [*entries, *((report, "Removed the message.") for report in reports[:1])]


REMOVE = ModeratorAction(
    "remove",
    _("Remove"),
    effect=_(
        "It disappears from everyone's chat, and its reports are closed. "
        "Its race's or event's history keeps its words."
    ),
    done=_("The message is removed."),
    perform=remove_chat_message,
    secret_reason=True,
    needs_reason=False,
    conflict=conflicts.in_message,
    log_entries=_log_entries,
    back_to_list=True,
)


@admin.register(Remark)
class RemarkAdmin(SearchFormAdmin):
    moderator_actions = [REMOVE]
    list_display = ["text", "said", "speaker", "race_link"]
    list_select_related = ["race", "event", "user"]
    fields = ["text", "speaker", "race_link", "aside", "created_at"]
    search_help_text = _(
        "Any mix of words, player, race's code, day and seed. "
        "Left out for now: today's daily deal, the heats of a round that is on, "
        "and spectators of a race that you are in."
    )

    said = time_column(_("Said"), "created_at")
    speaker = column(Remark, _("By"), lambda message: display.player_links([message]))
    race_link = column(Remark, _("Said in"), lambda message: display.link(_place_of(message)))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Remark]:
        """Leaves out messages that could give this admin cards away, so no search finds them."""
        own = Race.objects.filter(history.raced_by(request))
        messages = super().get_queryset(request).exclude(aside=True, race__in=own)
        return messages.exclude(race__in=Race.objects.filter(sealed_now()))

    def by_person(self, person: Q) -> Q:
        return person

    def matching(self, term: str, request: HttpRequest) -> Q:
        return super().matching(term, request) | search.containing(term, "text")

    def describe(self, row: Remark) -> str:
        return f"{row.name}: {row.text}"
