"""What a release answered wrongly, and a later one put right. Nothing else may differ."""

import re
from functools import partial


def restate_after_the_void(read):
    """Cy's game in the first rated race was voided, and the release left the figures after it."""

    def row(race, player):
        standings = read[f"visitor /api/v1/races/{{{race}}}/"]["body"]["standings"]
        return next(row for row in standings if row["player"] == player)

    def restate(player, wrong, right):
        history = read[f"ada /players/{player}/"]["rows"]
        [number] = [number for number, line in enumerate(history) if wrong in line]
        history[number] = history[number].replace(wrong, right)

    # Migration 0005: later ratings keep their gains, but begin as if that race had not been rated.
    for player, ratings in {
        "ada": (1500, 1608, 1610, 1701),
        "bob": (1500, 1556, 1669, 1524),
        "cy": (1500, 1330, 1212, 1265),
    }.items():
        for number, race in enumerate(("rated", "rematch", "second rematch")):
            before, after = ratings[number : number + 2]
            wrong = row(race, player)["rating"]
            restate(player, f"{wrong['before']} {wrong['after']}", f"{before} {after}")
            row(race, player)["rating"] = {"before": before, "after": after}

    # Migration 0005: a voided score no longer keeps later games from being personal bests.
    for race in ("rated", "rematch", "second rematch"):
        row(race, "cy")["records"] = ["best"]

    # A voided player is not counted in "1st of 3".
    restate("ada", "1st 3 3 1:47.5", "1st 2 3 1:47.5")
    restate("bob", "2nd 3 1 1:57.5", "2nd 2 1 1:57.5")


def close_the_events_chat(read):
    """The weekly event keeps Cy out, and the release showed its chat to any visitor."""
    for asked, answer in read.items():
        if asked.startswith("visitor /api/v1/events/") and asked.endswith("/chat/"):
            answer["body"]["chat"] = []
    read["visitor /api/v1/races/{round 2}/chat/"]["body"]["earlier_chat"] = []


def pass_on_a_late_message(read):
    """It was made on the last results as the rematch began, and the release never showed it."""
    [message] = read["visitor /api/v1/races/{rated}/chat/"]["body"]["chat"]
    for reader in ("visitor", "ada", "bob"):
        chat = read[f"{reader} /api/v1/races/{{rematch}}/chat/"]["body"]
        chat["earlier_chat"] = [message | {"aside": True}]


def review_the_try_that_set_the_score(read):
    """Bob's review was of his second try, in which he scored nothing. It waits to be made again."""
    review = read["bob /api/v1/races/{sprint}/review/?player=bob"]["body"]
    review.update(done=False, progress=0.0, winnable_at=None, steps=[], verdict=None, slip=None)


def count_every_win(read, **wins):
    """A profile began with its games, and with wins that left out sprints and first places.

    Now come a rating, wins, a fastest sprint and a streak, and no dash for a missing record.
    """
    streaks = {"ada": "1", "bob": "2", "cy": "0", "guest": "1"}
    for asked, page in read.items():
        if found := re.match("ada /players/([a-z]+)", asked):
            records = filter(None, page["totals"][2:])
            page["totals"] = ["", wins.get(found[1], "0"), "", streaks[found[1]], *records]


def leave_out_the_time_of_no_cards(read):
    """A game with no card home was shown with a time."""
    for page in read.values():
        if "rows" in page:
            page["rows"] = [re.sub(r"\b0 0:00\.0$", "0", row) for row in page["rows"]]


def leave_out_forms_that_scripts_draw(pages):
    """They were in the HTML of the live pages, and the toast's was in that of a dead reset link."""
    for asked, page in pages.items():
        if re.search(r" /([re]/\w+|learn(/[\w-]+)?)/(\?results)?$", asked):
            page["fields"] = {}
    pages["ada /accounts/reset/1/1/"]["fields"] = {}


CORRECTIONS = {
    "0.1.0": [
        restate_after_the_void,
        partial(count_every_win, ada="4", bob="2"),
        leave_out_the_time_of_no_cards,
    ],
    "0.2.0": [
        close_the_events_chat,
        pass_on_a_late_message,
        review_the_try_that_set_the_score,
        partial(count_every_win, ada="6", bob="3"),
        leave_out_the_time_of_no_cards,
    ],
}
