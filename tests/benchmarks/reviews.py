"""In how many lost games a review names a move, how long it takes, and whether its line is sound.

    python -m tests.benchmarks.reviews [--games 50]

Easy bots play deals of Emperor that are proven winnable, in turn to 20 cards and to 104. Each game
that one loses is played on a real server, and reviewed there.
"""

import argparse
import tempfile
import time
from collections import Counter
from itertools import count, islice
from statistics import median

from games.engine import Playthrough, Rules, deal_cards
from games.solver import Level, bot_game, prove
from tests.browser.scripts import Script
from tests.server import Server, wait_until

TARGETS = (20, 104)


def lost_games(target):
    rules = Rules(target=target)
    for number in count():
        seed = f"review {target} {number}"
        dealt = Playthrough.deal(rules, deal_cards(seed))
        moves = list(map(str, bot_game(rules, deal_cards(seed), Level.EASY, number)))
        end = dealt.replay((0, move) for move in moves)
        if not end.position.is_won and prove(rules.variant, seed):
            yield seed, dealt, moves


def reviewed(bot, seed, target, moves):
    """The review, and the seconds that it took."""
    link = bot.start(seed=seed, target=target, seats=1)
    if bot.play(link, moves)["status"] == "playing":
        bot.do("resign", link)
    began = time.monotonic()

    def answer():
        review = bot.do("review", link, player=bot.player)
        return review["done"] and review

    return wait_until(answer, seconds=300), time.monotonic() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--verbose", action="store_true", help="Print what each review says.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        bot = Script(server, "Bot")
        for target in TARGETS:
            counts, times = Counter(), []
            for seed, dealt, moves in islice(lost_games(target), arguments.games // len(TARGETS)):
                review, seconds = reviewed(bot, seed, target, moves)
                times.append(seconds)
                counts[review["verdict"]] += 1
                counts["names a move"] += bool(review["turning_point"])
                counts["names a slip"] += bool(review["slip"])
                if review["steps"]:
                    line = moves[: review["winnable_at"]] + [s["move"] for s in review["steps"]]
                    counts["lines"] += 1
                    counts["lines that win"] += dealt.replay((0, m) for m in line).position.is_won
                for moment in (review["turning_point"], review["slip"]):
                    if moment and arguments.verbose:
                        print(f"{review['verdict']}: {moment['did']}. {moment['instead']}")
            print(f"To {target}: {dict(counts)}")
            print(f"median {median(times):.1f} s, longest {max(times):.1f} s", flush=True)


if __name__ == "__main__":
    main()
