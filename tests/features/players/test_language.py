"""A profile, the front page and the leaderboard, in a made-up language."""

import pytest

from accounts.models import User
from games.features.moderation.actions import void_game
from games.models import Game
from games.races.names import STORED_BOT_NAMES
from tests import made_up_language
from tests.features.ladder.climbing import AHEAD, climb
from tests.made_up_language import CODE, faults_in_page
from tests.people import Person
from tests.results import finish
from tests.text import browser_of, main_of
from tests.vectors import moves_to

pytestmark = pytest.mark.usefixtures("known_deal")


@pytest.fixture
def faults(settings):
    made_up_language.add_to(settings)

    def faults(reader, path):
        page = browser_of(reader).get(path, headers={"Accept-Language": CODE})
        names = [name for user in User.objects.all() for name in (user.name, user.player)]
        names += STORED_BOT_NAMES.values()
        return faults_in_page(main_of(page), known=names)

    return faults


def test_the_pages_of_newcomers_can_be_translated(faults, ada):
    guest = Person.guest("Dee")

    for path in ("/leaderboard/", "/players/ada/", f"/players/{guest.player}/"):
        assert faults(guest, path) == faults(ada, path) == []


def test_the_pages_of_those_who_have_played_can_be_translated(faults, ada, bob, clock):
    void_game(Game.objects.get(race__code=finish((ada, 20), (bob, 0), rated=True), best=0))
    finish((ada, 0), ghosts=finish((ada, 30), (bob, 20), rated=True))
    finish((ada, 20), (bob, 0), together=True)
    finish((ada, len(moves_to(20))), target=20)
    climb(clock, (ada, AHEAD))

    for path in ("/", "/leaderboard/", "/players/ada/", "/players/bob/"):
        assert faults(ada, path) == []
