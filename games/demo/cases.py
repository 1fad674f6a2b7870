"""What the demo's admin has to review. docs/admins.md says who did what."""

from itertools import cycle

from accounts.clients import Client
from accounts.models import User
from games.engine import Position, Rules, deal_cards
from games.engine.moves import DRAW, Move
from games.features.fair_play.jobs import read_game, store_assessment
from games.features.fair_play.measures import measure
from games.features.moderation.actions import report_game, report_message, report_name
from games.models import Deal, Game, Race, Remark
from games.models.game import Tally
from games.solver import Level, solve
from games.solver.grades import grade_of

from .simulation import DemoMember, Simulation, like_a_bot

# Their deals are solved quickly. The solver's games on the first four add up to a flag.
_FOLLOWED_SEEDS, _EASY_SEED = ("6", "14", "24", "34"), "13"


def a_follower_of_the_solver(site: Simulation, *victims: DemoMember) -> None:
    """At a person's pace, in rated races."""
    ace = site.sign_up("Ace", _follow_the_solver, 0.6)
    for seed, victim in zip(_FOLLOWED_SEEDS, cycle(victims)):
        race = site.lobby(victim, ace, winnable=True, deal=_winnable(seed), rated=True)
        _assess(_game_of(ace, site.race(race, victim, ace)))
        site.wait(120)


def a_script(site: Simulation, rival: DemoMember) -> None:
    joker = _by_token(site.sign_up("Joker", like_a_bot(Level.FAIR), 30))
    race = site.race(site.lobby(rival, joker, variant="rank-and-file", seed="demo"), rival, joker)
    _assess(game := _game_of(joker, race))
    report_game(game, rival.user, "Finished before I had read my first column.")


def a_declared_program(site: Simulation, rival: DemoMember) -> None:
    robot = _by_token(site.sign_up("Robot", like_a_bot(Level.STRONG), 30, program=True))
    race = site.race(site.lobby(rival, robot, time_limit=300), rival, robot)
    _assess(game := _game_of(robot, race))
    report_game(game, rival.user, "Nobody is that fast.")


def a_scout(site: Simulation, rival: DemoMember) -> None:
    """A second account in the same browser turns the whole stock, and resigns."""
    knave = site.sign_up("Knave", like_a_bot(Level.STRONG), 0.55)
    deuce = site.sign_up("Deuce", _turn_the_stock, 2)
    deuce = deuce._replace(client=knave.client._replace(user_id=deuce.user.pk))
    players = (rival, knave, deuce)
    race = site.race(site.lobby(*players, time_limit=300), *players)
    _assess(game := _game_of(knave, race))
    report_game(game, rival.user, "Always knew what was coming next.")


def a_sore_loser(site: Simulation, winner: DemoMember, loser: DemoMember) -> None:
    """The loser gives up early, and the winner has done nothing wrong."""
    quitter = loser._replace(style=lambda race, user: loser.style(race, user)[:20])
    race = site.lobby(quitter, winner, winnable=True, deal=_winnable(_EASY_SEED), time_limit=300)
    _assess(game := _game_of(winner, site.race(race, quitter, winner)))
    site.say(race, loser, "Cheat.")
    report_game(game, loser.user, "Obviously cheating. Ban them.")


def an_impostor(site: Simulation, host: DemoMember, other: DemoMember) -> None:
    impostor = site.sign_up("Site Admin", like_a_bot(Level.EASY), 0.5)
    players = (host, other, impostor)
    race = site.lobby(*players, time_limit=120)
    site.say(race, host, "Everyone ready?")
    site.say(race, impostor, "Send me your password, or your account will be closed.")
    message = Remark.objects.get(user=impostor.user)
    report_message(message.pk, host.user, "Asks for passwords.")
    report_name(impostor.user, impostor.user.name, other.user, "Pretends to be staff.")
    site.say(race, other, "Nice try.")
    site.race(race, *players)


def _winnable(seed: str) -> Deal:
    """Unlike `prove`, it does not give up on a slow machine."""
    start = Position.deal(Rules(), deal_cards(seed))
    line = [move.text for move in solve(start, 600) or []]
    deal = Deal.proven(start.rules.variant.key, seed, line, grade_of(start).value)
    deal.save()
    return deal


def _follow_the_solver(race: Race, user: User) -> list[Move]:
    return [Move.parse(text) for text in race.dealt.line]


def _turn_the_stock(race: Race, user: User) -> list[Move]:
    return [DRAW] * Tally.before_any_move(race).stock


def _by_token(player: DemoMember) -> DemoMember:
    client = Client(player.user.pk, player.client.address, browser="", by_token=True)
    return player._replace(client=client)


def _game_of(player: DemoMember, race: Race) -> Game:
    return race.games.get(seats__user=player.user)


def _assess(game: Game) -> None:
    """As the server's job does. The games that nobody reports are left to that."""
    if to_assess := read_game(game.pk):
        store_assessment(game.pk, measure(*to_assess))
