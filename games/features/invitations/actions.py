"""Sending a notice, and what its reader can do about it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common import limits, steady
from emperor_site.common.refusals import Invalid, NotAllowed, NotFinished, NotFound
from games.features.players.queries import NoSuchPlayer, find_player
from games.models import Block, Event, GameStatus, Notice, NoticeKind, Race
from games.races.changes import announce_change
from games.races.lobby import lock_lobby
from games.races.reading import current_row
from games.races.seating import seat_of

from .queries import new_notices

FEED = "inbox"
MOST_BLOCKS = 1000


@transaction.atomic
def invite(code: str, user: User, player: str) -> Race:
    """Invite a member, by username, to the lobby that you sit in."""
    race, _now = lock_lobby(code)
    seat_of(race, user)
    friend = _find_friend(user, player)
    if race.kept_out.filter(user=friend).exists():
        raise NotAllowed(_("The host is keeping %(name)s out of this race."), name=friend.name)
    if not race.seating.filter(user=friend).exists():
        _send(NoticeKind.INVITATION, race, user, friend)
    return race


@transaction.atomic
def challenge(code: str, user: User, player: str) -> Race:
    """Challenge a member, by username, to race your ghost from this finished race."""
    race = current_row(code)
    game = seat_of(race, user).game
    if not race.is_finished:
        raise NotFinished(_("Only a finished race has ghosts."))
    if race.head_start is not None or not game or game.status == GameStatus.VOIDED:
        raise NotAllowed(_("A voided game, or practice, is no challenge."))
    _send(NoticeKind.CHALLENGE, race, user, _find_friend(user, player))
    return race


def _find_friend(user: User, player: str) -> User:
    friend = None
    for key in (player.removeprefix("@"), player):  # a username may itself begin with "@"
        with suppress(NoSuchPlayer):
            friend = find_player(key)
    if friend is None or friend.is_guest:
        raise NotFound(_("No member has that username. Check it, or send them the link."))
    if friend == user:
        raise Invalid(_("That is you. Name a friend."))
    return friend


def _send(kind: NoticeKind, race: Race, sender: User, friend: User) -> None:
    """Sending again does nothing while the first notice is unseen. A blocked sender is not told."""
    earlier = friend.notices.filter(kind=kind, race=race, sender=sender)
    if new_notices().filter(pk__in=earlier.values("pk")).exists():
        return
    limits.INVITATIONS.spend(sender.pk)
    if sender.is_guest:
        limits.INVITATIONS_BY_GUESTS.spend(friend.pk)
    earlier.delete()
    deliver([Notice(user=friend, kind=kind, race=race, sender=sender, created_at=steady.now())])


def notify_of_event(event: Event, kind: NoticeKind, users: Iterable[int | None]) -> None:
    """Replace these users' earlier notices about the event, which may no longer be true."""
    readers = [user for user in users if user]
    Notice.objects.filter(event=event, user__in=readers).delete()
    Notice.objects.bulk_create(Notice(user_id=user, kind=kind, event=event) for user in readers)
    announce_change(FEED, *readers)


def deliver(notices: Sequence[Notice]) -> None:
    """Store and announce the notices, except those whose reader has blocked the sender."""
    senders = {notice.sender_id for notice in notices}
    blocks = set(Block.objects.filter(blocked__in=senders).values_list("user", "blocked"))
    wanted = [notice for notice in notices if (notice.user_id, notice.sender_id) not in blocks]
    Notice.objects.bulk_create(wanted, ignore_conflicts=True)
    announce_change(FEED, *{notice.user_id for notice in wanted})


def mark_seen(user: User, ids: Iterable[int]) -> None:
    if user.notices.filter(pk__in=ids, is_seen=False).update(is_seen=True):
        announce_change(FEED, user.pk)


def decline(user: User, notice_id: int) -> None:
    """Remove a challenge from the inbox. Its sender is not told."""
    user.notices.filter(pk=notice_id, kind=NoticeKind.CHALLENGE).delete()
    announce_change(FEED, user.pk)


@transaction.atomic
def set_blocked(user: User, player: str, blocked: bool) -> None:
    """Blocking also deletes the notices that the blocked player has sent to `user`."""
    other = find_player(player)
    if not blocked:
        user.blocks.filter(blocked=other).delete()
        return
    if other == user:
        raise Invalid(_("You cannot block yourself."))
    if user.blocks.count() >= MOST_BLOCKS:
        raise NotAllowed(_("You have blocked as many people as you may. Unblock some first."))
    user.blocks.get_or_create(blocked=other)
    user.notices.filter(sender=other).delete()
    announce_change(FEED, user.pk)


def transfer_to_member(guest: User, member: User) -> None:
    """Give a guest's notices and blocks, in both directions, to the member they signed in as."""
    both = [guest, member]
    Notice.objects.filter(user__in=both, sender__in=both).delete()
    alike = Notice.objects.filter(kind=OuterRef("kind"))
    same_race, same_event = Q(race=OuterRef("race")), Q(event=OuterRef("event"))
    received = alike.filter(same_race & Q(sender=OuterRef("sender")) | same_event, user=member)
    guest.notices.filter(Exists(received)).delete()
    guest.notices.update(user=member)
    sent = alike.filter(same_race, user=OuterRef("user"), sender=member)
    guest.notices_sent.filter(Exists(sent)).delete()
    guest.notices_sent.update(sender=member)
    pairs = [(member.pk, block.blocked_id) for block in guest.blocks.all()]
    pairs += [(block.user_id, member.pk) for block in guest.blocked_by.all()]
    blocks = [Block(user_id=user, blocked_id=other) for user, other in pairs if user != other]
    Block.objects.bulk_create(blocks, ignore_conflicts=True)
