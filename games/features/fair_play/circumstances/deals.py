"""Who chose the seed, and whether the deal had been seen before."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from emperor_site.common.bidi import fill
from games.models import Race, RaceStatus, Seat
from games.races.visibility import deal_is_public

from .findings import Finding, Found, Kind, Weight, end_of


def findings(seats: Sequence[Seat]) -> Iterator[Found]:
    for seat in seats:
        if finding := _replayed_deal(seat):
            yield seat, finding
        elif seat.race.seed_chosen:
            yield seat, _chooser(seat)


def earlier_races(seats: Sequence[Seat]) -> Iterator[Found]:
    """On the same chosen seed. Naming one would give away a seed that is still secret."""
    for seat in seats:
        is_typed = seat.race.seed_chosen and not _replayed_deal(seat)
        if is_typed and deal_is_public(seat.race) and (finding := _raced_before(seat)):
            yield seat, finding


def _replayed_deal(seat: Seat) -> Finding | None:
    """Such a race is meant to be on a known deal, and sets no record."""
    race = seat.race
    if race.head_start is not None:
        sentence = _("This was practice, on a deal that was already public.")
    elif race.ghosts is None:
        return None
    elif seat.user_id and any(one.user_id == seat.user_id for one in race.ghosts.seating.all()):
        sentence = _("This was a race against ghosts, on a deal that %(name)s had played before.")
    else:
        sentence = _(
            "This was a challenge or a race against ghosts. "
            "%(name)s could study its deal beforehand, in the earlier race's replay."
        )
    return Finding(Kind.KNOWN_DEAL, Weight.POSSIBLE, fill(sentence, name=seat.name), race.ghosts)


def _chooser(seat: Seat) -> Finding:
    chooser = seat.race.seed_chosen_by
    if chooser and chooser.pk == seat.user_id:
        sentence = _("%(name)s chose the seed, and so could know every card beforehand.")
        return Finding(Kind.CHOSEN_SEED, _weight_of_knowing(seat), fill(sentence, name=seat.name))
    sentence = _("%(chooser)s chose the seed, and could have told it to %(name)s.")
    names = {"chooser": chooser.name if chooser else _("Former player"), "name": seat.name}
    return Finding(Kind.CHOSEN_SEED, Weight.POSSIBLE, fill(sentence, **names), chooser)


def _raced_before(seat: Seat) -> Finding | None:
    """A game that was begun on the side, during this one, counts too."""
    alike = Race.objects.filter(deal__commitment=seat.race.dealt.commitment)
    earlier = alike.filter(starts_at__lt=end_of(seat)).exclude(pk=seat.race_id).order_by("-pk")
    if seat.user_id and (own := earlier.filter(seating__user=seat.user_id).first()):
        sentence = fill(_("%(name)s had already played this seed."), name=seat.name)
        link = own if deal_is_public(own) else None
        return Finding(Kind.KNOWN_DEAL, _weight_of_knowing(seat), sentence, link)
    finished = earlier.filter(status=RaceStatus.FINISHED, finished_at__lt=end_of(seat)).first()
    if finished and deal_is_public(finished):
        sentence = _("This seed had been raced before, and that race's replay showed its cards.")
        return Finding(Kind.KNOWN_DEAL, Weight.POSSIBLE, sentence, finished)
    return None


def _weight_of_knowing(seat: Seat) -> Weight:
    """On one board, it is at nobody's expense."""
    return Weight.POSSIBLE if seat.race.has_one_seat or seat.race.together else Weight.WORTH_A_LOOK
