"""Steps that many tests of races take."""

from games.features.moderation.actions import void_game
from games.models import Game
from tests.people import ok


def resign_all(code, *people):
    for person in people:
        ok(person.do("resign", code))
    return code


def rematch(code, *people):
    """The code of the next race, which each of them has asked for."""
    [following] = {ok(person.do("rematch", code))["code"] for person in people}
    return following


def game_of(person, code):
    return Game.objects.get(race__code=code, seats__user=person.user)


def void(code, player):
    void_game(Game.objects.get(race__code=code, seats__player=player))
