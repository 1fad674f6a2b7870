import json

import pytest
from django.core.management import call_command
from jsonschema import Draft202012Validator

from tests.people import ok, refusal

BAD_BODIES = [
    b"{",
    b"[]",
    b"null",
    b'"draw"',
    b"\xff\xfe\xfd",
    b'{"seq": NaN}',
    b'{"seq": ' + b"9" * 5000 + b"}",
    b"[" * 30_000,
    b'{"a":' * 10_000,
    b" " * 70_000 + b"{}",
]


@pytest.mark.parametrize("body", BAD_BODIES, ids=lambda body: ascii(body[:12]))
def test_a_body_that_is_not_one_json_object_is_invalid_on_every_route(ada, body):
    code = ada.start()

    for path in ["accounts", "guests", "tokens", "races", f"races/{code}/moves"]:
        assert refusal(ada.send(f"{path}/", body)) == (400, "invalid")


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("seq", bad) for bad in [0, -1, 10**30, 1.0, "1", True, None]),
        *(("move", bad) for bad in ["", "t1-t11", "\ud800", "draw\0", ["draw"], None]),
    ],
    ids=ascii,
)
def test_a_malformed_move_names_its_field(ada, field, value):
    response = ada.do("moves", ada.start(), **{"seq": 1, "move": "draw", field: value})

    assert refusal(response) == (400, "invalid")
    assert list(response.json()["fields"]) == [field]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_body_is_read_with_a_bom_and_under_curls_content_type(ada, encoding):
    response = ada.send(
        "races/", '{"seats": 3}'.encode(encoding), "application/x-www-form-urlencoded"
    )

    assert ok(response)["seats"] == 3


@pytest.mark.parametrize(
    "path", ["races/abcdefghjk/", "races/%00/", "races/x/game/", "races", "x/"]
)
def test_what_does_not_exist_is_not_found(ada, path):
    assert refusal(ada.get(path)) == (404, "not_found")


def test_actions_on_a_race_that_does_not_exist_are_not_found(ada):
    for action in ("join", "leave", "ready", "start", "resign", "moves"):
        response = ada.do(action, "abcdefghjk", ready=True, seq=1, move="draw")
        assert refusal(response) == (404, "not_found")


def test_the_schema_is_valid_openapi(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")

    assert "/api/v1/races/{code}/moves/" in (tmp_path / "schema.yaml").read_text()


def test_answers_have_exactly_the_fields_that_the_schema_gives(ada):
    schemas = ok(ada.get("schema/"))["components"]["schemas"]
    for schema in schemas.values():
        schema["additionalProperties"] = False
        for field in schema.get("properties", {}).values():
            if field.get("nullable") and "type" in field:
                field["type"] = [field["type"], "null"]
            elif field.get("nullable") and "allOf" in field:
                field["anyOf"] = [*field.pop("allOf"), {"type": "null"}]

    def faults(name, answer):
        schema = {"$ref": f"#/components/schemas/{name}", "components": {"schemas": schemas}}
        return [error.message for error in Draft202012Validator(schema).iter_errors(answer)]

    waiting, code = ada.host(listed=True), ada.start(listed=True)
    assert faults("Race", ada.race(waiting)) == []
    assert faults("Game", ada.play(code, ["draw"])) == []
    assert faults("Race", ok(ada.do("resign", code))) == []
    assert faults("RaceList", ok(ada.get("races/"))) == []
    assert faults("Record", ok(ada.get(f"races/{code}/record/"))) == []
    assert faults("Replay", ok(ada.get(f"races/{code}/replay/"))) == []
    assert faults("Series", ok(ada.get(f"races/{code}/series/"))) == []
    assert faults("Chat", ok(ada.do("chat", code, text="Again?"))) == []
    assert faults("Me", ok(ada.get("me/"))) == []
    assert faults("History", ok(ada.get("players/ada/games/"))) == []
    ada.post("events/", name="Club night")
    assert faults("EventList", ok(ada.get("me/events/"))) == []
    assert faults("Refusal", json.loads(ada.post("races/", seats=0).content)) == []
