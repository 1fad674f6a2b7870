"""The demo site's week."""

from itertools import cycle

from games.features.daily.actions import play_daily
from games.features.events.actions import join_event
from games.features.events.organising import start_next_round
from games.features.events.settings import create_event
from games.features.ladder.field import GENTLE_RACES
from games.features.quick.actions import join_quick_race
from games.models.rating import PROVISIONAL_RACES
from games.races.chat import say
from games.races.lobby import add_bot, set_ready
from games.races.rematches import rematch
from games.solver import Level

from . import cases
from .simulation import DemoMember, Simulation, like_a_bot

_CHAT = ("Same again?", "That waste was cruel.", "One more.", "Good game.", "Last one, then.")


def play_a_week() -> DemoMember:
    """Returns the member to sign in as, whose pages show the most."""
    site = Simulation()
    with site.fake_clock():
        site.go_to(6, 18)
        spades = site.sign_up("Spades", like_a_bot(Level.STRONG), 0.6)
        hearts = site.sign_up("Hearts", like_a_bot(Level.FAIR), 0.62)
        clubs = site.sign_up("Clubs", like_a_bot(Level.FAIR), 0.52)
        diamonds = site.sign_up("Diamonds", like_a_bot(Level.EASY), 0.55)
        three = (spades, hearts, clubs)
        first = site.race(site.lobby(*three, variant="rank-and-file", rated=True), *three)

        site.go_to(5, 12)
        race = site.lobby(hearts, spades, variant="forty-thieves")
        add_bot(race.code, hearts.user, Level.EASY)
        site.race(race, hearts, spades)

        site.go_to(4, 19)
        _rated_evening(site, *three)

        site.go_to(3, 8)
        site.race(site.lobby(diamonds, ghosts=first.code), diamonds)

        site.go_to(3, 17)
        cases.a_sore_loser(site, winner=spades, loser=diamonds)
        site.go_to(3, 18)
        cases.a_script(site, clubs)
        site.go_to(3, 19)
        cases.a_declared_program(site, hearts)
        site.go_to(3, 20)
        cases.a_scout(site, diamonds)
        site.go_to(3, 21)
        cases.an_impostor(site, hearts, clubs)
        site.go_to(2, 12)
        cases.a_follower_of_the_solver(site, hearts, clubs)

        site.go_to(2, 19)
        _club_night(site, spades, hearts, clubs, diamonds)

        site.go_to(1, 9)
        _play_daily(site, "full", spades, hearts, diamonds)
        site.go_to(1, 20)
        _climb_the_ladder(site, spades)
        site.go_to(0, max(0, site.present.hour - 1))
        _play_daily(site, "sprint", hearts, clubs)  # Spades' try is left for whoever signs in

        site.now = site.present
        race = site.lobby(spades)
        add_bot(race.code, spades.user, Level.FAIR)
        say(race.code, spades.user, "Take a seat.")
    return spades


def _rated_evening(site: Simulation, host: DemoMember, *others: DemoMember) -> None:
    """Enough rematches that nobody's rating is provisional."""
    players = (host, *others)
    race = site.race(site.lobby(*players, rated=True, time_limit=300), *players)
    for number in range(PROVISIONAL_RACES - 1):
        site.say(race, players[number % len(players)], _CHAT[number % len(_CHAT)])
        for player in players:
            following = rematch(race.code, player.user)
        race = site.race(following, *players)
    site.say(race, host, "Thanks, all. Same time tomorrow?")


def _club_night(site: Simulation, *players: DemoMember) -> None:
    """One round in two teams, and a final. The first two players organise it."""
    owner, teams = players[0].user, ["Black", "Red"]
    event = create_event(
        owner,
        organisers=[players[1].user.username],
        name="Demo club night",
        description="One sprint for your team, and then the best two race for the title.",
        rounds=1,
        final=2,
        teams=teams,
        race_settings={"target": 10, "time_limit": 180},
    )
    for player, team in zip(players, cycle(teams)):
        join_event(event.code, player.user, team)
    for _ in ("round", "final"):
        site.wait(20)
        race = start_next_round(event.code, owner).race
        assert race
        site.play([(race.code, one) for one in players if one.user.seats.filter(race=race)])


def _play_daily(site: Simulation, format_name: str, *players: DemoMember) -> None:
    site.play([(play_daily(one.user, "emperor", format_name).code, one) for one in players])


def _climb_the_ladder(site: Simulation, player: DemoMember) -> None:
    for _ in range(GENTLE_RACES):
        race = set_ready(join_quick_race(player.user).code, player.user, ready=True)
        site.play([(race.code, player)])
