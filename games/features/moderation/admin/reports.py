"""The queue of reports for moderators."""

from dataclasses import replace
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import Exists, F, Model, OuterRef, Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from emperor_site.common.bidi import fill
from games.admin import display, history, search
from games.admin.display import column, time_column
from games.admin.lists import SearchFormAdmin
from games.admin.moderating import Button, ModeratorAction
from games.features.events.admission import messages_in
from games.features.moderation.actions import close_reports, reset_event_words, reset_name
from games.models import Daily, Game, Race, RaceStatus, Remark, Report, Seat
from games.models.race import sealed_now

from . import conflicts
from .accounts import RESET_NAME, SUSPEND, why_not_reset
from .chat import REMOVE
from .evidence import game_evidence
from .games import VOID
from .report_table import reason_of, reports_table, state_of
from .signs import note_signs, signs_of
from .voiding import void_all_buttons

_MESSAGES_AROUND = 5  # on each side
_CLOSED = _("That report is already closed.")
_ABOUT: dict[str, list[Any]] = {
    Report.Kind.GAME: [("player_links", "game_link")],
    Report.Kind.MESSAGE: ["words", ("player_links", "place_link")],
    Report.Kind.NAME: [("reported_name", "player_links")],
    Report.Kind.EVENT: ["reported_words", ("owner_link", "event_link"), "description_now"],
}


def _dismissal_entries(report: Report) -> list[tuple[Model, str]]:
    closing = report.of_the_same().filter(closed_at=None).order_by("id")
    return [(report, f"Dismissed {', '.join(map(str, closing))}.")]


DISMISS = ModeratorAction(
    "dismiss",
    _("Dismiss"),
    effect=_(
        "All open reports of the same game, message or name are closed, and nothing else changes."
    ),
    done=_("Dismissed."),
    perform=lambda report: close_reports(report.of_the_same()),
    why_not=lambda report: _CLOSED if report.closed_at else "",
    conflict=conflicts.in_report,
    log_entries=_dismissal_entries,
    needs_reason=False,
    back_to_list=True,
)


def _why_not_reset(report: Report) -> StrOrPromise:
    if report.kind != Report.Kind.NAME or report.author is None:
        return _("That report is not of a name.")
    return _CLOSED if report.closed_at else why_not_reset(report.author)


RESET_REPORTED_NAME = replace(
    RESET_NAME,
    perform=lambda report: reset_name(report.author, report.text),
    why_not=_why_not_reset,
    conflict=conflicts.in_report,
    log_entries=lambda report: [(row, "Reset the name.") for row in (report, report.author)],
)


def _why_not_reset_event(report: Report) -> StrOrPromise:
    if report.kind != Report.Kind.EVENT or report.event is None:
        return _("That report is not of an event.")
    return _CLOSED if report.closed_at else ""


RESET_EVENT_WORDS = ModeratorAction(
    "reset-event-name",
    _("Remove the words"),
    effect=_(
        "If the event or a team still has that name, it gets a neutral one. "
        "If it is still the description, that is emptied. Its reports are closed."
    ),
    done=_("The words are removed."),
    perform=lambda report: reset_event_words(report.event.code, report.text),
    why_not=_why_not_reset_event,
    conflict=conflicts.in_report,
    log_entries=lambda report: [(row, "Removed the words.") for row in (report, report.event)],
    needs_reason=False,
)


def _words(report: Report) -> str:
    return display.secret(report.text, public=not vars(report)["is_secret"])


def _author(report: Report) -> str:
    return display.account(report.author) if report.author else str(_("Former player"))


def _author_link(report: Report) -> str:
    return display.link(report.author, _author(report)) if report.author else _author(report)


def _subject(report: Report, quoting: bool = True) -> str:
    if report.game:
        return display.players(report.game.seats.all())
    if report.kind == Report.Kind.NAME:
        return fill(_("The name “%(name)s”"), name=report.text)
    if report.kind == Report.Kind.EVENT:
        return fill(_("An event's words “%(text)s”"), text=Truncator(report.text).chars(60))
    if vars(report)["is_secret"] or not quoting:
        return fill(_("A message of %(name)s"), name=_author(report))
    return fill(_("%(name)s said “%(text)s”"), name=_author(report), text=report.text)


def _origin(report: Report) -> str:
    if report.reporter:
        return fill(_("Reported by %(name)s"), name=report.reporter.name)
    return report.get_source_display()


def _secret_to(request: HttpRequest) -> Q:
    """The reports of messages whose words, or whose reasons, could give this admin cards away."""
    is_message = Q(kind=Report.Kind.MESSAGE)
    if not history.may_view(request, Remark):
        return is_message
    hiding = sealed_now() | history.raced_by(request) & Q(status=RaceStatus.RUNNING)
    # A race that was deleted with its player may have been on today's deal.
    in_deleted = Q(race=None, event=None, said_at__date=Daily.today())
    return is_message & (Q(Exists(Race.objects.filter(hiding, pk=OuterRef("race")))) | in_deleted)


def _messages_around(request: HttpRequest, report: Report) -> dict[str, list[Remark]]:
    readable = admin.site.get_model_admin(Remark).get_queryset(request)
    if report.event:
        chat = readable.filter(pk__in=messages_in(report.event))
    else:
        chat = readable.filter(race=report.race) if report.race else readable.none()
    message = report.message_id
    is_earlier = Q(pk__lt=message) if message else Q(created_at__lte=report.said_at)
    later = chat.exclude(is_earlier).exclude(pk=message or 0)
    return {
        "before": list(chat.filter(is_earlier).order_by("-pk")[:_MESSAGES_AROUND])[::-1],
        "after": list(later.order_by("pk")[:_MESSAGES_AROUND]),
    }


@admin.register(Report)
class ReportAdmin(SearchFormAdmin):
    moderator_actions = [DISMISS, RESET_REPORTED_NAME, RESET_EVENT_WORDS]
    list_display = ["__str__", "state", "subject", "origin", "public_reason", "signs", "made"]
    list_filter = ["kind", "source"]
    ordering = [F("closed_at").desc(nulls_first=True), "id"]  # type: ignore[list-item]

    state = column(Report, _("State"), state_of)
    made = time_column(_("Made"), "created_at")
    subject = column(Report, _("About"), _subject)
    words = column(Report, _("Message"), _words)
    reported_name = column(Report, _("Name"), _words)
    reported_words = column(Report, _("Words"), _words)
    owner_link = column(Report, _("Owner"), _author_link)
    description_now = column(
        Report,
        _("Its description now"),
        lambda report: (report.event and report.event.description) or None,
    )
    public_reason = column(Report, _("Reason"), reason_of)
    origin = column(Report, _("Source"), _origin)
    signs = column(Report, _("Signs"), lambda report: signs_of(report.game))

    def get_fields(self, request: HttpRequest, obj: Report | None = None) -> list[Any]:
        about = _ABOUT[obj.kind] if obj else []
        return [*about, "public_reason", ("state", "source"), ("reporter", "created_at")]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        seats = Prefetch("game__seats", Seat.objects.select_related("user"))
        reports = Report.objects.annotate(is_secret=_secret_to(request))
        return reports.prefetch_related(
            "game__race__daily", "game__race__round", seats, "author", "reporter"
        )

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        changelist = super().get_changelist_instance(request)
        note_signs([report.game for report in changelist.result_list if report.game])
        return changelist

    def in_races(self, races: QuerySet[Any]) -> Q:
        return Q(game__in=Game.objects.filter(race__in=races)) | Q(race__in=races)

    def by_person(self, person: Q) -> Q:
        like_a_seat = {"player": F("username_key"), "user": F("pk")}
        authors = User.objects.alias(**like_a_seat).filter(person)
        return Q(game__in=Seat.objects.filter(person).values("game")) | Q(author__in=authors)

    def matching(self, term: str, request: HttpRequest) -> Q:
        in_words = search.containing(term, "text") & Q(is_secret=False)
        return super().matching(term, request) | in_words

    def related_rows(self, row: Report) -> list[QuerySet[Any]]:
        return [Game.objects.filter(pk=row.game_id or 0), row.of_the_same()]

    def describe(self, row: Report) -> str:
        return f"{row}: {display.game(row.game) if row.game else _subject(row, quoting=False)}"

    def buttons(self, row: Report) -> list[Button]:
        buttons = super().buttons(row)
        accused = [(row.author, row.author.name)] if row.author else []
        if row.game:
            buttons += [(VOID, row.game, VOID.label), *void_all_buttons(row.game)]
            seats = display.with_names(row.game.seats.all())
            accused = [(seat.user, name) for seat, name in seats if seat.user]
        if row.message and not vars(row)["is_secret"]:
            buttons.append((REMOVE, row.message, REMOVE.label))
        for user, name in accused:
            buttons.append((SUSPEND, user, fill(_("Suspend %(name)s"), name=name)))
        return buttons

    def page_context(self, request: HttpRequest, row: Report) -> dict[str, Any]:
        same = row.of_the_same().exclude(pk=row.pk)
        others = reports_table(same.annotate(is_secret=_secret_to(request)))
        if row.game:
            evidence = game_evidence(row.game) if history.may_view(request, Game) else {}
            return {"race": row.game.race, **evidence, **others}
        if row.kind == Report.Kind.MESSAGE and not vars(row)["is_secret"]:
            others["around"] = _messages_around(request, row)
        return others

    @admin.display(description=_("Player"))
    def player_links(self, report: Report) -> str:
        if report.game:
            return display.player_links(report.game.seats.all())
        return _author_link(report)

    @admin.display(description=_("Said in"))
    def place_link(self, report: Report) -> str | None:
        return display.link(place) if (place := report.race or report.event) else None

    @admin.display(description=_("Event"))
    def event_link(self, report: Report) -> str | None:
        return display.link(report.event) if report.event else None

    @admin.display(description=_("Game"))
    def game_link(self, report: Report) -> str:
        assert report.game
        best = _("best %(score)d") % {"score": report.game.best}
        return display.link(report.game, f"{report.game.get_status_display()}, {best}")
