"""A week in the life of a small site, with something in it for every page."""

from datetime import timedelta

from games.bots.actions import add_bot
from games.chat.actions import say
from games.daily.actions import play_daily
from games.deals.jobs import offer_deal, variant_awaited
from games.engine import secret_seed
from games.models.rating import PROVISIONAL_RACES
from games.moderation.actions import report_game
from games.series.actions import rematch
from games.solver import Level
from games.solver.jobs import prove

from .stage import DemoMember, Stage

_CHAT = ("Same again?", "That waste was cruel.", "One more.", "Good game.", "Last one, then.")


def play_a_week() -> DemoMember:
    """Returns the player who has the most to look at."""
    stage = Stage()
    midnight = stage.present.replace(hour=0, minute=0, second=0, microsecond=0)

    def go_to(days_ago: int, hour: int) -> None:
        stage.go_to(midnight - timedelta(days=days_ago, hours=-hour))

    with stage.on_its_own_clock():
        go_to(6, 18)
        spades = stage.sign_up("Spades", Level.STRONG, 0.6)
        hearts = stage.sign_up("Hearts", Level.FAIR, 0.62)
        clubs = stage.sign_up("Clubs", Level.FAIR, 0.52)
        diamonds = stage.sign_up("Diamonds", Level.EASY, 0.55)
        joker = stage.sign_up("Joker", Level.FAIR, 12)  # too fast to be a person
        three = (spades, hearts, clubs)
        first = stage.race(stage.lobby(*three, variant="rank-and-file", rated=True), *three)

        go_to(5, 12)
        race = stage.lobby(hearts, spades, variant="forty-thieves")
        add_bot(race.code, hearts.user, Level.EASY)
        stage.race(race, hearts, spades)

        go_to(4, 19)
        _rated_evening(stage, *three)

        go_to(3, 8)
        stage.race(stage.lobby(diamonds, ghosts=first.code), diamonds)

        go_to(3, 20)
        race = stage.lobby(clubs, joker, variant="rank-and-file", seed="demo")
        stage.race(race, clubs, joker)
        game = race.games.get(seats__user=joker.user)
        report_game(game, clubs.user, "Finished before I had read my first column.")

        go_to(1, 9)
        _play_daily(stage, "emperor", spades, hearts, diamonds)
        stage.go_to(max(midnight, stage.present - timedelta(hours=1)))
        _play_daily(stage, "emperor", hearts, clubs)  # Spades' try is left for whoever signs in

        stage.now = stage.present
        race = stage.lobby(spades)
        add_bot(race.code, spades.user, Level.FAIR)
        say(race.code, spades.user, "Take a seat.")
    return spades


def _rated_evening(stage: Stage, host: DemoMember, *others: DemoMember) -> None:
    """Enough rematches that nobody's rating is provisional."""
    players = (host, *others)
    race = stage.race(stage.lobby(*players, rated=True, time_limit=300), *players)
    for number in range(PROVISIONAL_RACES - 1):
        stage.say(race, players[number % len(players)], _CHAT[number % len(_CHAT)])
        for player in players:
            following = rematch(race.code, player.user)
        race = stage.race(following, *players)
    stage.say(race, host, "Thanks, all. Same time tomorrow?")


def _play_daily(stage: Stage, variant: str, *players: DemoMember) -> None:
    tries = [(play_daily(player.user, variant).code, player) for player in players]
    while variant_awaited():
        seed = secret_seed()
        offer_deal(variant, seed, prove(variant, seed))
    stage.play(tries)
