"""Changes to a running server's data that no player can make."""

from tests.browser.scripts import code_of


def stock_pool(server, game, grade="easy"):
    """Puts the deal of a vector that was won into the pool, so that nobody waits for the solver."""
    _run(
        server,
        f"deal = Deal.proven(*{[game['variant'], game['seed'], game['moves'], grade]!r})",
        "deal.pooled = True",
        "deal.save()",
    )


def await_grade(server, link, grade):
    """Has a race wait for a winnable deal. For a grade that does not exist, the wait goes on."""
    race = f"Race.objects.filter(code={code_of(link)!r})"
    _run(server, f"{race}.update(winnable=True, deal=None, grade={grade!r})")


def void(server, link, name):
    seat = f"Seat.objects.get(race__code={code_of(link)!r}, name={name!r})"
    _run(server, "from games.actions.moderation import void_game", f"void_game({seat}.game)")


def _run(server, *lines):
    server.run("shell", "-c", "\n".join(lines))
