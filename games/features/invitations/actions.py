"""Sending a notice, and what its reader can do about it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from emperor_site.common import limits, steady
from emperor_site.common.refusals import Invalid, NotAllowed, NotFinished, NotFound
from games.engine import places
from games.features.players.queries import NoSuchPlayer, find_player
from games.models import Block, Event, Game, GameStatus, Notice, NoticeKind, Outcome, Race, Seat
from games.races.changes import announce_change
from games.races.ghosts import ghost_games
from games.races.lobby import lock_lobby
from games.races.reading import current_row
from games.races.seating import seat_of

from .queries import news

FEED = "inbox"
MOST_TOLD_OF = 8  # of the people in one race against ghosts, the best placed
MOST_BLOCKS = 1000
_OUTCOMES = {(1, 2): Outcome.AHEAD, (1, 1): Outcome.TIED, (2, 1): Outcome.BEHIND}


@transaction.atomic
def invite(code: str, user: User, player: str) -> Race:
    race, _ = lock_lobby(code)
    seat_of(race, user)
    friend = _friend_of(user, player)
    if race.kept_out.filter(user=friend).exists():
        raise NotAllowed(f"The host is keeping {friend.name} out of this race.")
    if not race.seating.filter(user=friend).exists():
        _ask(NoticeKind.INVITATION, race, user, friend)
    return race


@transaction.atomic
def challenge(code: str, user: User, player: str) -> Race:
    race = current_row(code)
    game = seat_of(race, user).game
    if not race.is_finished:
        raise NotFinished("Only a finished race has ghosts.")
    if race.head_start is not None or not game or game.status == GameStatus.VOIDED:
        raise NotAllowed("A voided game, or practice, is no challenge.")
    _ask(NoticeKind.CHALLENGE, race, user, _friend_of(user, player))
    return race


def _friend_of(user: User, player: str) -> User:
    friend = None
    for key in (player.removeprefix("@"), player):  # a username may begin with one, too
        with suppress(NoSuchPlayer):
            friend = find_player(key)
    if friend is None or friend.is_guest:
        raise NotFound("No member has that username. Check it, or send them the link.")
    if friend == user:
        raise Invalid("That is you. Name a friend.")
    return friend


def _ask(kind: NoticeKind, race: Race, sender: User, friend: User) -> None:
    """Twice is once, until the friend has seen it. Someone who is blocked is not told so."""
    earlier = friend.notices.filter(kind=kind, race=race, sender=sender)
    if news().filter(pk__in=earlier.values("pk")).exists():
        return
    limits.INVITATIONS.spend(sender.pk)
    if sender.is_guest:
        limits.INVITATIONS_BY_GUESTS.spend(friend.pk)
    earlier.delete()
    _deliver([Notice(user=friend, kind=kind, race=race, sender=sender, created_at=steady.now())])


def tell_of_event(event: Event, kind: NoticeKind, users: Iterable[int | None]) -> None:
    """It takes the place of what the event has told them before, which may no longer be true."""
    told = [user for user in users if user]
    Notice.objects.filter(event=event, user__in=told).delete()
    Notice.objects.bulk_create(Notice(user_id=user, kind=kind, event=event) for user in told)
    announce_change(FEED, *told)


def tell_of_ghost_race(race: Race, source: Race, people: Sequence[Seat]) -> None:
    """Each whose ghost was in it hears how the others fared against that ghost."""
    games = {seat.user_id: seat.game for seat in people if seat.user_id and seat.game}
    place_of = dict(zip(games, places(map(_result, games.values())), strict=True))
    racers = sorted(games, key=place_of.__getitem__)[:MOST_TOLD_OF]
    ghosts = {game.pk: game for game in ghost_games(source)}
    owners = source.seating.filter(game__in=ghosts).exclude(user=None).values_list("user", "game")
    _deliver(
        [
            Notice(
                user_id=owner,
                kind=NoticeKind.GHOST_RACED,
                race=race,
                sender_id=racer,
                outcome=_outcome(games[racer], ghosts[ghost]),
            )
            for owner, ghost in owners
            for racer in racers
            if owner not in games
        ]
    )


def _result(game: Game) -> tuple[int, int]:
    return game.best, game.best_ms


def _outcome(game: Game, ghost: Game) -> Outcome:
    own, theirs = places([_result(game), _result(ghost)])
    return _OUTCOMES[own, theirs]


def _deliver(notices: Sequence[Notice]) -> None:
    senders = {notice.sender_id for notice in notices}
    blocks = set(Block.objects.filter(blocked__in=senders).values_list("user", "blocked"))
    wanted = [notice for notice in notices if (notice.user_id, notice.sender_id) not in blocks]
    Notice.objects.bulk_create(wanted, ignore_conflicts=True)
    announce_change(FEED, *{notice.user_id for notice in wanted})


def mark_seen(user: User, ids: Iterable[int]) -> None:
    if user.notices.filter(pk__in=ids, is_seen=False).update(is_seen=True):
        announce_change(FEED, user.pk)


def decline(user: User, notice_id: int) -> None:
    """A challenge would else wait for as long as the inbox keeps it. Its sender is not told."""
    user.notices.filter(pk=notice_id, kind=NoticeKind.CHALLENGE).delete()
    announce_change(FEED, user.pk)


@transaction.atomic
def set_blocked(user: User, player: str, blocked: bool) -> None:
    """Blocking also clears the inbox of what they have sent."""
    other = find_player(player)
    if not blocked:
        user.blocks.filter(blocked=other).delete()
        return
    if other == user:
        raise Invalid("You cannot block yourself.")
    if user.blocks.count() >= MOST_BLOCKS:
        raise NotAllowed(f"You have blocked {MOST_BLOCKS:,} people. Unblock some first.")
    user.blocks.get_or_create(blocked=other)
    user.notices.filter(sender=other).delete()
    announce_change(FEED, user.pk)


def hand_over(guest: User, member: User) -> None:
    """What a guest has heard and sent, and who is blocked, pass to the member that they are."""
    for notice in Notice.objects.filter(Q(user=guest) | Q(sender=guest)):
        user, sender = (
            member.pk if pk == guest.pk else pk for pk in (notice.user_id, notice.sender_id)
        )
        twins = Notice.objects.filter(
            race=notice.race_id, event=notice.event_id, kind=notice.kind, user=user, sender=sender
        )
        if user == sender or twins.exists():
            notice.delete()
        else:
            Notice.objects.filter(pk=notice.pk).update(user=user, sender=sender)
    pairs = [(member.pk, block.blocked_id) for block in guest.blocks.all()]
    pairs += [(block.user_id, member.pk) for block in guest.blocked_by.all()]
    blocks = [Block(user_id=user, blocked_id=other) for user, other in pairs if user != other]
    Block.objects.bulk_create(blocks, ignore_conflicts=True)
