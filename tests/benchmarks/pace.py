"""How many scripts and quick people are flagged for their pace.

python -m tests.benchmarks.pace TARGET [--deals 30]
"""

import argparse
from collections import Counter
from itertools import count, islice
from random import Random

from games.engine import VARIANTS, Playthrough, Rules, deal_cards
from games.engine.pace import pace_of
from games.solver import Level, prove
from games.solver.bots import race_on
from games.solver.jobs import par_line
from tests.paces import by_a_person, by_a_script, starting_over, with_an_outage

GRADES = {20: ["easy"], 24: ["medium"], 104: ["easy", "medium", "hard"]}  # by target


def logs_of(dealt, seed, proof):
    """By who played. The people make the fair bot's moves."""
    random, rules = Random(seed), dealt.position.rules
    honest = list(map(str, race_on(dealt, Level.FAIR, 1)))
    logs = {f"The solver's line in {s} s": by_a_script(proof, s) for s in (10, 20, 40)}
    logs["The fair bot's in 10 s"] = by_a_script(honest, 10)
    if rules.is_sprint:
        logs["The shortest line in 10 s"] = by_a_script(par_line(rules, seed, proof), 10)
    for ms in (600, 500, 400):
        logs[f"A person at {ms} ms"] = by_a_person(dealt, honest, random, ms)
    logs["At 600 ms, starting over"] = by_a_person(dealt, starting_over(honest), random, 600)
    logs["At 600 ms, with an outage"] = with_an_outage(logs["A person at 600 ms"])
    return logs


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("target", type=int, choices=GRADES)
    parser.add_argument("--deals", type=int, default=30)
    asked = parser.parse_args()
    rules, flagged = Rules(VARIANTS["emperor"], target=asked.target, restarts=True), Counter()
    seeds = (f"pace {n}" for n in count())
    proofs = (
        (seed, prove(rules.variant, seed, rules.target, GRADES[rules.target])) for seed in seeds
    )
    for seed, proof in islice((each for each in proofs if each[1]), asked.deals):
        dealt = Playthrough.deal(rules, deal_cards(seed))
        for name, log in logs_of(dealt, seed, list(map(str, proof.line))).items():
            flagged[name] += pace_of(dealt, log).is_inhuman(knows_the_deal=False)
    for name, number in flagged.items():
        print(f"{name}: {number} of {asked.deals}")


if __name__ == "__main__":
    main()
