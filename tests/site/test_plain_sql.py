import pytest
from django.db import connection

from emperor_site.common import steady
from emperor_site.common.database import fetch, insert
from games.engine.moves import DRAW
from games.models import Game
from games.races.moves import NumberedMove, SentMoves, store_moves

ODD = "'\"\\ %s {a,b} é"


def test_a_list_is_one_parameter_whatever_it_holds(ada):
    first, _second = ada.host(), ada.host()
    sql = "SELECT code FROM games_race WHERE code = ANY(%s)"

    assert fetch(sql, [[first, ODD]]) == [(first,)]
    assert fetch(sql, [[]]) == []


@pytest.mark.parametrize(("stuck", "ended_ms"), [(True, 2**40), (False, None)])
def test_a_row_that_exists_changes_only_the_columns_named(ada, stuck, ended_ms):
    game = Game.objects.get(race__code=ada.start())
    changed = {"moved_by": ODD, "stuck": stuck, "ended_ms": ended_ms, "foundations": [13, 0]}
    others = {"status": "won", "seq": 5, "ms": 5, "best": 5, "best_ms": 5}
    row = {"id": game.pk, "race_id": game.race_id, **changed, **others}

    insert(Game, tuple(row), [tuple(row.values())], or_update=tuple(changed))

    assert Game.objects.values(*changed, "seq").get() == {**changed, "seq": 0}


def test_batches_of_any_length_have_the_same_sql(ada, bob, cy):
    def sql_of(people):
        batch = [
            SentMoves(one.start(), one.user.pk, [NumberedMove(1, DRAW)], [steady.now()])
            for one in people
        ]
        texts = []

        def note(execute, sql, *rest):
            texts.append(sql)
            return execute(sql, *rest)

        with connection.execute_wrapper(note):
            store_moves(batch)
        return [sql for sql in texts if "games_race" in sql or "games_seat" in sql or "INTO" in sql]

    of_one = sql_of([ada])

    assert len(of_one) == 4
    assert sql_of([bob, cy]) == of_one
